// @ts-check
// Asks for an imaginary visitor's badge, all fields at once.
import enquirer from "enquirer";

const choices = [
  { name: "first", message: "First name" },
  { name: "last", message: "Surname" },
  { name: "company", message: "Company", initial: "Freelance" },
];
/** @type {{ badge: Record<string, string> }} */
const { badge } = await enquirer.prompt({ type: "form", name: "badge", message: "Badge details", choices });
console.log(`Badge: ${badge.first}/${badge.last}/${badge.company}`);
