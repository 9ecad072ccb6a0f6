// @ts-check
// Orders an imaginary pizza.
import enquirer from "enquirer";

/**
 * Asks one question.
 * @param {string} type
 * @param {string} message
 * @param {object} [options]
 * @returns {Promise<unknown>}
 */
async function ask(type, message, options = {}) {
  /** @type {{ answer: unknown }} */
  const { answer } = await enquirer.prompt({ type, message, name: "answer", ...options });
  return answer;
}

console.log("Welcome to Luigi's Pizza");
const crust = await ask("select", "Choose your crust", {
  choices: ["Thin", "Classic", { name: "Stuffed", disabled: "(sold out)" }, "Gluten free"],
});
const toppings = await ask("multiselect", "Add toppings", {
  choices: ["Mushrooms", "Olives", "Onions", "Ham", "Pineapple", "Salt and pepper"],
});
const handover = await ask("toggle", "How will you get it?", {
  disabled: "Pickup",
  enabled: "Delivery",
});
const name = await ask("input", "Name for the order", { initial: "Guest" });
const receipt = await ask("confirm", "Print a receipt?");
console.log(
  `Order placed: crust=${crust} toppings=[${toppings}] delivery=${handover} name=${name} receipt=${receipt}`,
);
