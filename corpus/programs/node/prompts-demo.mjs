// @ts-check
// Creates a character for an imaginary game.
import prompts from "prompts";

/** @type {(...titles: string[]) => { title: string, value: string }[]} */
const choices = (...titles) => titles.map((title) => ({ title, value: title }));

/** @type {(age: number) => true | string} */
const checkAge = (age) => age >= 16 || "Heroes must be at least 16";

console.log("Dungeon Dash: new character");
const hero = await prompts(
  [
    { type: "text", name: "name", message: "Name your hero" },
    {
      type: "select",
      name: "role",
      message: "Class",
      choices: [
        { title: "Warrior", value: "Warrior", description: "Strong and slow" },
        { title: "Mage", value: "Mage", description: "Casts spells" },
        { title: "Rogue", value: "Rogue", description: "Picks locks" },
        { title: "Paladin", value: "Paladin", disabled: true },
      ],
    },
    { type: "number", name: "age", message: "Age", validate: checkAge },
    {
      type: "multiselect",
      name: "gear",
      message: "Starting gear",
      choices: [
        { title: "Torch", value: "Torch", selected: true },
        ...choices("Rope", "Map", "Healing potion"),
      ],
    },
    {
      type: "autocomplete",
      name: "home",
      message: "Home town",
      choices: choices("Ashford", "Blackmoor", "Ironhold", "Rivermouth", "Riverside"),
    },
    { type: "toggle", name: "permadeath", message: "Permadeath", active: "on", inactive: "off" },
  ],
  { onCancel: () => process.exit(1) },
);
console.log(
  `Hero saved: name=${hero.name} class=${hero.role} age=${hero.age} gear=[${hero.gear}] home=${hero.home} permadeath=${hero.permadeath}`,
);
