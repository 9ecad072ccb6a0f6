// Pretends to build a documentation site.
import { checkbox, confirm, input, select } from "@inquirer/prompts";

try {
  const title = await input({ message: "Site title", default: "User Guide" });
  const theme = await select({
    message: "Theme",
    choices: [
      { value: "Classic", description: "Sidebar on the left" },
      { value: "Slate", description: "Dark background" },
      { value: "Paper", description: "Made for printing" },
    ],
  });
  const formats = await checkbox({
    message: "Output formats",
    required: true,
    choices: [{ value: "HTML", checked: true }, { value: "PDF" }, { value: "EPUB" }],
  });
  const strict = await confirm({ message: "Treat warnings as errors?", default: false });
  console.log("warning: broken link in install.md, line 18");
  console.log("warning: missing alt text in tour.md, line 4");
  if (strict) {
    console.log("Build failed because of 2 warnings.");
    process.exit(3);
  }
  console.log(`Built "${title}" with the ${theme} theme: 24 pages, 2 warnings.`);
  console.log(`Formats: ${formats.join(", ")}`);
} catch {
  console.log("Build interrupted.");
  process.exit(130);
}
