// Pretends to be the first-run setup wizard of a home router.
import * as p from "@clack/prompts";

/** @template T @param {T} value @returns {Exclude<T, symbol>} */
function must(value) {
  if (p.isCancel(value)) {
    p.cancel("Setup abandoned, factory settings kept");
    process.exit(1);
  }
  return /** @type {Exclude<T, symbol>} */ (value);
}

p.intro("Larkspur router setup");
const ssid = must(await p.text({
  message: "Network name",
  initialValue: "larkspur-42",
  validate: (text) => (text ? undefined : "The name cannot be blank"),
}));
must(await p.password({
  message: "Network key",
  validate: (text) => ((text ?? "").length < 8 ? "Keys need 8 characters or more" : undefined),
}));
const band = must(await p.select({
  message: "Radio band",
  initialValue: "5 GHz",
  options: [{ value: "2.4 GHz", hint: "longest range" }, { value: "5 GHz" }, { value: "6 GHz", hint: "new devices only" }],
}));
const guests = must(await p.confirm({ message: "Open a guest network?", initialValue: false }));
p.note(`SSID: ${ssid}\nBand: ${band}\nGuests: ${guests ? `${ssid}-guest` : "disabled"}`, "Saved");
p.outro("Router is restarting");
