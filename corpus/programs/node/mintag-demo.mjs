// Pretends to bump a package's version and tag a release.
import * as p from "@clack/prompts";

/**
 * @template T
 * @param {T} value
 * @returns {Exclude<T, symbol>}
 */
function must(value) {
  if (p.isCancel(value)) {
    p.cancel("Release cancelled, nothing was tagged.");
    process.exit(1);
  }
  return /** @type {Exclude<T, symbol>} */ (value);
}

p.intro("tinyqueue is at 2.4.1");
const version = must(await p.select({
  message: "What kind of release is this?",
  options: [
    { value: "2.4.2", label: "Patch" },
    { value: "2.5.0", label: "Minor" },
    { value: "3.0.0", label: "Major", hint: "breaking changes" },
  ],
}));
const note = must(await p.text({
  message: "Changelog entry",
  validate: (text) => (text ? undefined : "The changelog entry cannot be empty"),
}));
const push = must(await p.confirm({ message: "Push the tag to origin?", initialValue: false }));
p.note(`Version: ${version}\nEntry: ${note}\nPushed: ${push ? "yes" : "no"}`, "Release summary");
p.outro(`Tagged v${version}`);
