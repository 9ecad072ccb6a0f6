//! Imports point one way: between modules, as the tables of `ARCHITECTURE.md` order them, and between files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

const CRATES: [&str; 2] = ["newb", "newb-core"];

/// The parts of a path such as `a::b`. A file is known by its module's.
type Names = Vec<String>;
type Graph = BTreeMap<Names, BTreeSet<Names>>;

struct SourceFile {
    /// What each `use` brings in, by the name that it has here.
    uses: Vec<(String, Names)>,
    /// Every name and path in the rest of the code.
    mentions: BTreeSet<Names>,
}

impl SourceFile {
    fn parse(text: &str) -> Self {
        static NOT_CODE: LazyLock<Regex> = LazyLock::new(|| {
            let literals = r##"r#"(?s:.)*?"#|\br"[^"]*"|'(\\.|[^\\'])'|"([^"\\]|\\(?s:.))*""##;
            Regex::new(&format!(r"//.*|{literals}|pub\([^)]*\)|\bmod \w+;")).unwrap()
        });
        static USE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\buse ([^;]*);").unwrap());
        static PATH: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(\.|fn )?\w+(::\w+)*").unwrap());

        let code = NOT_CODE.replace_all(text.split("#[cfg(test)]\nmod tests {").next().unwrap(), "");
        let uses = USE.captures_iter(&code).flat_map(|found| flatten(&found[1])).map(|import| {
            let (path, alias) = import.split_once(" as ").unzip();
            let path = names(path.unwrap_or(&import).trim_end_matches("::self"));
            (alias.map_or_else(|| path.last().unwrap().clone(), str::to_owned), path)
        });
        let rest = USE.replace_all(&code, "");
        Self { uses: uses.collect(), mentions: PATH.find_iter(&rest).map(|path| names(path.as_str())).collect() }
    }
}

fn names(path: &str) -> Names {
    path.split("::").map(str::to_owned).collect()
}

/// `a::{b, c::{d}}` as `a::b` and `a::c::d`.
fn flatten(tree: &str) -> Vec<String> {
    let Some((prefix, group)) = tree.trim().split_once('{') else { return vec![tree.trim().to_owned()] };
    let mut depth = 0;
    let branches = group.strip_suffix('}').unwrap().split(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == ',' && depth == 0
    });
    branches
        .filter(|branch| !branch.trim().is_empty())
        .flat_map(flatten)
        .map(|leaf| format!("{prefix}{leaf}"))
        .collect()
}

/// The file that defines what `path` names in `module`, through any re-exports. `None` for another crate's.
fn definition(
    files: &BTreeMap<Names, SourceFile>,
    module: &[String],
    path: &[String],
    is_start: bool,
) -> Option<Names> {
    let Some((first, rest)) = path.split_first() else { return Some(module.to_vec()) };
    let child = [module, &path[..1]].concat();
    let is_child = files.contains_key(&child);
    // A module and a function in it may share a name.
    let import = files[module].uses.iter().find(|(name, _)| name == first && (!is_child || rest.is_empty()));
    match (first.as_str(), import) {
        ("crate", _) => definition(files, &[], rest, false),
        ("super", _) => definition(files, &module[..module.len() - 1], rest, false),
        (_, Some((_, source))) if source[0] != *first || is_child && source.len() > 1 => {
            definition(files, module, &[source, rest].concat(), true)
        }
        _ if is_child && !(is_start && rest.is_empty()) => definition(files, &child, rest, false),
        _ => (!is_start).then(|| module.to_vec()),
    }
}

/// For each file, the others whose definitions its code uses. A bare re-export uses nothing.
fn imports(files: &BTreeMap<Names, SourceFile>) -> Graph {
    let used_by = |module: &Names| {
        let used = files[module].mentions.iter().filter_map(|path| definition(files, module, path, true));
        used.filter(|other| other != module && !other.is_empty()).collect()
    };
    files.keys().map(|module| (module.clone(), used_by(module))).collect()
}

/// Each import that closes a circle, with the files on that circle.
fn circles(graph: &Graph) -> Vec<String> {
    fn visit<'a>(graph: &'a Graph, way: &mut Vec<&'a Names>, seen: &mut BTreeSet<&'a Names>, found: &mut Vec<String>) {
        for next in &graph[*way.last().unwrap()] {
            if let Some(start) = way.iter().position(|file| *file == next) {
                let circle: Vec<String> = way[start..].iter().chain([&next]).map(|file| file.join("::")).collect();
                found.push(circle.join(" -> "));
            } else if seen.insert(next) {
                way.push(next);
                visit(graph, way, seen, found);
                way.pop();
            }
        }
    }
    let (mut seen, mut found) = (BTreeSet::new(), Vec::new());
    for file in graph.keys() {
        if seen.insert(file) {
            visit(graph, &mut vec![file], &mut seen, &mut found);
        }
    }
    found
}

fn read(folder: &Path, module: &[String]) -> BTreeMap<Names, SourceFile> {
    let mut files = BTreeMap::new();
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let stem = path.file_stem().unwrap().to_str().unwrap();
        let own = if matches!(stem, "mod" | "lib") { module.to_vec() } else { [module, &names(stem)].concat() };
        if path.is_dir() && stem != "bin" {
            files.extend(read(&path, &own));
        } else if path.extension().is_some_and(|extension| extension == "rs") && stem != "tests" {
            files.insert(own, SourceFile::parse(&std::fs::read_to_string(&path).unwrap()));
        }
    }
    files
}

fn graph_of(package: &str) -> Graph {
    imports(&read(&Path::new(package).join("src"), &[]))
}

#[test]
fn every_module_has_a_row_and_imports_only_those_below_it() {
    let page = std::fs::read_to_string("ARCHITECTURE.md").unwrap();
    for package in CRATES {
        let table = page.split_once(&format!("| Module of `{package}` |")).unwrap().1;
        let rows = table.lines().skip(2).take_while(|row| row.starts_with('|'));
        let order: Vec<&str> = rows.map(|row| row.split('`').nth(1).unwrap()).collect();
        let graph = graph_of(package);
        let modules: BTreeSet<&str> = graph.keys().filter_map(|file| Some(file.first()?.as_str())).collect();
        assert_eq!(modules, order.iter().copied().collect(), "the modules of {package}, and the rows of its table");

        let rank = |file: &Names| order.iter().position(|module| file.first().is_some_and(|own| own == module));
        for (file, used) in &graph {
            let above: Vec<_> = used.iter().filter(|other| rank(other) < rank(file)).collect();
            assert!(above.is_empty(), "{package}: {file:?} imports {above:?}, which ARCHITECTURE.md puts above it");
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    for package in CRATES {
        let found = circles(&graph_of(package));
        assert!(found.is_empty(), "In {package}, move what these files share to one of its own:\n{}", found.join("\n"));
    }
}

#[test]
fn a_circle_is_found_however_it_is_spelled() {
    let parent = "mod b; mod c; pub use b::{B, b}; pub use c::C; struct A; fn a() { b::other(); }";
    for (child, circle) in [
        ("use super::A; fn b(_: A) {}", Some("a -> a::b -> a")),
        ("fn b() { crate::a::a() }", Some("a -> a::b -> a")),
        ("use crate::{a::{self, A as Other}}; fn b(_: Other) {}", Some("a -> a::b -> a")),
        ("use super::C; fn b(_: C) {}", Some("a::b -> a::c -> a::b")),
        ("use std::fmt; fn b(_: fmt::Error) { \"super::A\"; } // super::A", None),
    ] {
        let sources = [("a", parent), ("a::b", child), ("a::c", "use super::b; fn c() { b() }")];
        let mut files = BTreeMap::from(sources.map(|(module, text)| (names(module), SourceFile::parse(text))));
        files.insert(Vec::new(), SourceFile::parse("mod a;"));
        assert_eq!(circles(&imports(&files)), Vec::from_iter(circle), "{child}");
    }
}
