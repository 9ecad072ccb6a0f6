// @ts-check
// Publishes an imaginary package.
import { checkbox, confirm, input, rawlist, select } from "@inquirer/prompts";

/** @type {(tag: string) => true | string} */
const checkTag = (tag) => /^[a-z]+$/.test(tag) || "Tags are lowercase letters only";

console.log("Releasing tinyqueue (current version 2.4.1)");
const bump = await select({
  message: "What kind of release is this?",
  choices: [
    { name: "Patch", value: "2.4.2", description: "Bug fixes only" },
    { name: "Minor", value: "2.5.0", description: "New features, nothing breaks" },
    { name: "Prerelease", value: "2.5.0-rc.1", disabled: "(not on this branch)" },
    { name: "Major", value: "3.0.0", description: "Breaking changes" },
  ],
});
const tag = await input({ message: "Distribution tag", default: "latest", validate: checkTag });
const checks = await checkbox({
  message: "Checks to run first",
  choices: [
    { name: "Unit tests", value: "unit", checked: true },
    { name: "Lint", value: "lint", checked: true },
    { name: "Type check", value: "types" },
    { name: "Licence audit", value: "audit" },
  ],
});
const access = await rawlist({
  message: "Who may install it?",
  choices: [
    { name: "Everyone", value: "public" },
    { name: "My team", value: "team" },
    { name: "Only me", value: "private" },
  ],
});
const push = await confirm({ message: "Push the git tag?" });
console.log(`Released: version=${bump} tag=${tag} checks=[${checks}] access=${access} push=${push}`);
