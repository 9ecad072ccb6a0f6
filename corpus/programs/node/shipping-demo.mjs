// Pretends to be a post-office counter that prices a parcel and prints a label.
import { checkbox, confirm, input, select } from "@inquirer/prompts";

/** @param {string} text @returns {true | string} */
const postcode = (text) => /^\d{5}$/.test(text) || "A postcode has five digits";

try {
  const name = await input({ message: "Recipient", required: true });
  const code = await input({ message: "Postcode", validate: postcode });
  const base = await select({
    message: "Service",
    choices: [
      { name: "Economy", value: 4, description: "Arrives in 6 days" },
      { name: "Express", value: 9, description: "Arrives in 2 days" },
      { name: "Express Plus", value: 15, description: "Arrives tomorrow" },
      { name: "Drone", value: 40, disabled: "(grounded)" },
    ],
  });
  const extras = await checkbox({
    message: "Extras",
    choices: [{ value: "Tracking", checked: true }, { value: "Insurance" }, { value: "Signature" }, { value: "Gift wrap" }],
  });
  const price = base + 2 * extras.length;
  if (await confirm({ message: `Pay ${price} EUR now?` })) {
    console.log(`Label printed for ${name}, ${code}`);
  } else {
    console.log("Parcel held at the counter, unpaid");
    process.exitCode = 2;
  }
} catch {
  console.log("Customer left the queue");
  process.exitCode = 130;
}
