//! YAML text as a tree with line numbers. Scalars stay as written, and a file that would cost too
//! much to expand is refused while it is read.

use std::collections::HashMap;
use std::rc::Rc;

use granit_parser::{Event, Parser, ScalarStyle, ScanError, Span, Tag};

use super::fault::Fault;

const MAX_DEPTH: usize = 32;
/// Counted with every alias expanded. A long text counts as one value for each `BYTES_PER_VALUE`.
pub(super) const MAX_VALUES: usize = 1_000_000;
const BYTES_PER_VALUE: usize = 64;

#[derive(Clone)]
pub(super) struct Node {
    pub line: usize,
    pub value: Value,
    /// It is text under `|` or `>`.
    pub is_block: bool,
    /// The byte at which the parser says that a text starts.
    pub offset: usize,
    size: usize,
    height: usize,
}

#[derive(Clone)]
pub(super) enum Value {
    /// A key with nothing after it.
    Missing,
    Text(Rc<str>),
    List(Rc<[Node]>),
    Map(Rc<[MapEntry]>),
}

#[derive(Clone)]
pub(super) struct MapEntry {
    pub key: Rc<str>,
    pub line: usize,
    pub value: Node,
}

/// A list or map whose end has not come yet. A map's keys and values alternate in `children`.
struct Open {
    line: usize,
    anchor: usize,
    children: Vec<Node>,
}

/// The file's one document, if it has any. Mistakes that leave the rest readable go to `faults`.
pub(super) fn parse(source: &str, faults: &mut Vec<Fault>) -> Result<Option<Node>, Fault> {
    let mut open: Vec<Open> = Vec::new();
    let mut anchors: HashMap<usize, Node> = HashMap::new();
    let mut document = None;
    let mut values = 0;
    for event in Parser::new_from_str(source) {
        let (event, span) = event.map_err(|cause| syntax(source, &cause))?;
        let line = span.start.line();
        faults.extend(event.tag().and_then(|tag| refuse_tag(tag, line)));
        let (node, anchor) = match event {
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                open.push(Open { line, anchor: anchor_id, children: Vec::new() });
                within_limits(line, open.len(), values)?;
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let Some(Open { line, anchor, children }) = open.pop() else { continue };
                let size = 1 + children.iter().map(|child| child.size).sum::<usize>();
                let height = 1 + children.iter().map(|child| child.height).max().unwrap_or(0);
                let value = match event {
                    Event::MappingEnd { .. } => Value::Map(pair_up(&children, faults).into()),
                    _ => Value::List(children.into()),
                };
                values += 1;
                (Node { line, value, is_block: false, offset: 0, size, height }, anchor)
            }
            Event::Scalar { value, style, anchor_id, .. } => {
                let size = 1 + value.len() / BYTES_PER_VALUE;
                values += size;
                let offset = span.start.byte_offset().unwrap_or(0);
                let is_block = matches!(style, ScalarStyle::Literal { .. } | ScalarStyle::Folded { .. });
                (
                    Node {
                        line,
                        value: scalar(source, &value, style, span, faults),
                        is_block,
                        offset,
                        size,
                        height: 0,
                    },
                    anchor_id,
                )
            }
            Event::Alias { anchor_id, .. } => {
                let node = anchors.get(&anchor_id).ok_or_else(|| Fault::new(line, "this alias refers to itself."))?;
                values += node.size;
                (node.clone(), 0)
            }
            _ => continue,
        };
        within_limits(line, open.len() + node.height, values)?;
        if anchor != 0 {
            anchors.insert(anchor, node.clone());
        }
        match open.last_mut() {
            Some(parent) => parent.children.push(node),
            None if matches!(node.value, Value::Missing) => {}
            None if document.is_none() => document = Some(node),
            None => return Err(Fault::new(node.line, "a second YAML document starts here. Remove the `---` above.")),
        }
    }
    Ok(document)
}

fn within_limits(line: usize, depth: usize, values: usize) -> Result<(), Fault> {
    if depth > MAX_DEPTH {
        return Err(Fault::new(line, format!("the nesting is deeper than the limit of {MAX_DEPTH} levels.")));
    }
    if values > MAX_VALUES {
        let text = format!("with each alias expanded, the file has more than the limit of {MAX_VALUES} values.");
        return Err(Fault::new(line, text));
    }
    Ok(())
}

fn scalar(source: &str, text: &str, style: ScalarStyle, span: Span, faults: &mut Vec<Fault>) -> Value {
    if !matches!(style, ScalarStyle::Plain { .. }) {
        return Value::Text(text.into());
    }
    let from = |offset: Option<usize>| offset.and_then(|offset| source.get(offset..)).unwrap_or_default();
    // The parser spells a missing value `~`.
    if text == "~" && !from(span.start.byte_offset()).starts_with('~') {
        return Value::Missing;
    }
    // `see: Fixed #12` would quietly check less than it says.
    if from(span.end.byte_offset()).strip_prefix(" #").is_some_and(|rest| rest.starts_with(char::is_numeric)) {
        let advice = "Put the whole text in quotes, or a space after the `#` if it is a comment";
        faults.push(Fault::new(span.end.line(), format!("YAML reads the `#` after `{text}` as a comment. {advice}.")));
    }
    Value::Text(text.into())
}

/// YAML would drop the `!` of `! grep error log`, which reverses its meaning.
fn refuse_tag(tag: &Tag, line: usize) -> Option<Fault> {
    let text = format!("YAML reads `{}` as a tag. Put text that starts with `!` in quotes.", tag.original());
    (!tag.is_yaml_core_schema()).then(|| Fault::new(line, text))
}

fn pair_up(children: &[Node], faults: &mut Vec<Fault>) -> Vec<MapEntry> {
    let mut entries = Vec::new();
    let mut merged = Vec::new();
    let mut seen: HashMap<Rc<str>, usize> = HashMap::new();
    for [key, value] in children.as_chunks().0 {
        let Value::Text(name) = &key.value else {
            faults.push(Fault::new(key.line, "a key must be text. Put text that starts with `{` or `[` in quotes."));
            continue;
        };
        if let Some(first) = seen.insert(Rc::clone(name), key.line) {
            let text = format!("`{name}` is given twice; the first is on line {first}. Is a `- ` missing before it?");
            faults.push(Fault::new(key.line, text));
        } else if &**name == "<<" {
            for source in value.items() {
                match &source.value {
                    Value::Map(more) => merged.extend(more.iter().cloned()),
                    _ => faults.push(Fault::new(key.line, "`<<` takes an alias of a map, or a list of them.")),
                }
            }
        } else {
            // The parser places a missing value at whatever follows it.
            let line = if matches!(value.value, Value::Missing) { key.line } else { value.line };
            entries.push(MapEntry { key: Rc::clone(name), line: key.line, value: Node { line, ..value.clone() } });
        }
    }
    entries.extend(merged.into_iter().filter(|entry| seen.insert(Rc::clone(&entry.key), entry.line).is_none()));
    entries
}

fn syntax(source: &str, cause: &ScanError) -> Fault {
    let mut line = cause.marker().line().clamp(1, source.lines().count().max(1));
    // The parser blames a tab on the text before it.
    let mut onward = source.lines().skip(line - 1);
    let tab =
        onward.position(|text| text.trim_start_matches(' ').starts_with('\t')).filter(|_| cause.info().contains("tab"));
    line += tab.unwrap_or(0);
    let written = source.lines().nth(line - 1).unwrap_or_default();
    let advice = if tab.is_some() {
        "Indent with spaces, not tabs."
    } else {
        "Check the indentation, and put text in quotes if it has `: ` in it, ends in `:` or starts with a symbol."
    };
    let written = newb_core::base::text::shorten(written.trim(), 100);
    Fault::new(line, format!("this is not valid YAML: {}.\n    {written}\n  {advice}", cause.info()))
}

impl Node {
    /// Another value in the same place.
    pub(super) fn with(&self, value: Value) -> Self {
        Self { value, ..self.clone() }
    }

    pub(super) fn size(&self) -> usize {
        self.size
    }

    /// The items of a list. One value stands for a list of one.
    pub(super) fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            Value::Missing => &[],
            _ => std::slice::from_ref(self),
        }
    }
}
