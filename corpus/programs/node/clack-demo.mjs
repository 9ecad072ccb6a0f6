// @ts-check
// Scaffolds an imaginary blog.
import * as p from "@clack/prompts";

/**
 * Returns the answer, or exits if the prompt was cancelled.
 * @template T
 * @param {Promise<T | symbol>} prompt
 * @returns {Promise<T>}
 */
async function ask(prompt) {
  const answer = await prompt;
  if (p.isCancel(answer)) {
    p.cancel("Setup cancelled.");
    process.exit(1);
  }
  return /** @type {T} */ (answer);
}

p.intro("create-inkwell");
const title = await ask(
  p.text({ message: "What is your blog called?", placeholder: "My Blog", defaultValue: "My Blog" }),
);
const theme = await ask(
  p.select({
    message: "Pick a theme",
    options: [
      { value: "minimal", label: "Minimal", hint: "text only" },
      { value: "magazine", label: "Magazine", hint: "three columns" },
      { value: "portfolio", label: "Portfolio" },
      { value: "dark", label: "Minimal Dark" },
    ],
  }),
);
const features = await ask(
  p.multiselect({
    message: "Which features do you want?",
    options: [
      { value: "rss", label: "RSS feed" },
      { value: "comments", label: "Comments", hint: "needs a database" },
      { value: "search", label: "Search" },
      { value: "newsletter", label: "Newsletter" },
    ],
  }),
);
const git = await ask(p.confirm({ message: "Initialize a git repository?" }));
p.note("cd blog\ninkwell serve", "Next steps");
p.outro(`Blog created: title=${String(title)} theme=${String(theme)} features=[${String(features)}] git=${String(git)}`);
