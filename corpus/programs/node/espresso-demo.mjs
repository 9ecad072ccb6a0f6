// Pretends to program an office espresso machine.
import { confirm, input, password, select } from "@inquirer/prompts";

const task = await select({
  message: "What should the machine do?",
  choices: [
    { value: "Brew a shot" },
    { value: "Descale" },
    { value: "Steam milk", disabled: "(wand missing)" },
    { value: "Factory reset" },
  ],
});
if (task === "Brew a shot") {
  const dose = await input({
    message: "Dose in grams",
    default: "18",
    validate: (text) => (Number(text) >= 7 && Number(text) <= 22) || "Dose must be between 7 and 22",
  });
  console.log(`Pulled ${Number(dose) * 2} g of espresso from ${dose} g of beans in 28 seconds.`);
} else if (task === "Descale") {
  const ready = await confirm({ message: "Is the drip tray empty?", default: false });
  console.log(ready ? "Descaling finished after 3 rinses." : "Descaling skipped: empty the tray first.");
  process.exitCode = ready ? 0 : 3;
} else if ((await password({ message: "Service code", mask: "*" })) === "crema9") {
  console.log("Reset complete. 5 recipes erased.");
} else {
  console.log("Service code rejected. Recipes were kept.");
  process.exitCode = 1;
}
