// Pretends to queue a video for dubbing into other languages.
import * as p from "@clack/prompts";

/**
 * @template T
 * @param {T} value
 * @returns {Exclude<T, symbol>}
 */
function orQuit(value) {
  if (p.isCancel(value)) {
    p.cancel("No job was queued.");
    process.exit(1);
  }
  return /** @type {Exclude<T, symbol>} */ (value);
}

p.intro("Dubbing studio");
const file = orQuit(await p.text({
  message: "Source video",
  validate: (value) => (value?.endsWith(".mp4") ? undefined : "Only .mp4 files are supported"),
}));
const languages = orQuit(await p.multiselect({
  message: "Target languages",
  options: ["French", "German", "Japanese", "Polish"].map((value) => ({ value, label: value })),
}));
const voice = orQuit(await p.select({
  message: "Pick a voice",
  initialValue: "Warm",
  options: ["Neutral", "Warm", "Dramatic"].map((value) => ({ value, label: value })),
}));
const subtitles = orQuit(await p.confirm({ message: "Burn in subtitles?", initialValue: false }));
p.note(`Voice: ${voice}\nSubtitles: ${subtitles ? "on" : "off"}\nCost: ${languages.length * 15} credits`, file);
p.outro(`Queued ${languages.length} ${languages.length === 1 ? "track" : "tracks"}`);
