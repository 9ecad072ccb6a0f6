//! Finds the `#[test]` functions of a target by reading its source. Under `harness = false` the
//! compiler drops them without a word, so nothing else can know that they were there.

use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The last word of each attribute that makes a libtest test.
const TEST_ATTRIBUTES: [&str; 6] = ["test", "rstest", "test_case", "test_matrix", "quickcheck", "proptest"];

/// Stops a module that includes itself. The compiler reports that.
const MAX_FILES_DEEP: usize = 32;

pub(crate) struct Dropped {
    /// The `cfg` conditions around it, left for the compiler to decide.
    pub conditions: Vec<TokenStream>,
    /// With its modules, as libtest would name it.
    pub name: String,
    pub file: String,
    pub line: u32,
}

#[derive(Clone)]
struct Scope<'a> {
    file: &'a Path,
    source: &'a str,
    depth: usize,
    /// Where `mod name;` looks.
    modules_in: PathBuf,
    /// Where `#[path]` starts from.
    paths_in: PathBuf,
    prefix: String,
    conditions: Vec<TokenStream>,
}

/// What the attributes before an item say.
#[derive(Default)]
struct Attributes {
    is_test: bool,
    path: Option<String>,
    conditions: Vec<TokenStream>,
}

pub(crate) fn find(root: &Path) -> Vec<Dropped> {
    let folder = root.parent().unwrap_or(root).to_owned();
    let scope = Scope {
        file: root,
        source: "",
        depth: 0,
        modules_in: folder.clone(),
        paths_in: folder,
        prefix: String::new(),
        conditions: Vec::new(),
    };
    let mut found = Vec::new();
    scan_file(scope, &mut found);
    found
}

fn scan_file(scope: Scope<'_>, found: &mut Vec<Dropped>) {
    let Ok(source) = std::fs::read_to_string(scope.file) else { return };
    let Ok(tokens) = source.trim_start_matches('\u{feff}').parse() else { return };
    if scope.depth < MAX_FILES_DEEP {
        scan(tokens, Scope { source: &source, depth: scope.depth + 1, ..scope }, found);
    }
}

/// Works on tokens, not items, so that it also sees into macros such as `proptest!`.
fn scan(tokens: TokenStream, mut scope: Scope<'_>, found: &mut Vec<Dropped>) {
    use TokenTree::{Group, Ident, Punct};
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let mut attributes = Attributes::default();
    let mut rest = tokens.as_slice();
    while !rest.is_empty() {
        let taken = match rest {
            [Punct(hash), Punct(bang), Group(inner), ..] if hash.as_char() == '#' && bang.as_char() == '!' => {
                let mut own = Attributes::default();
                own.add(inner.stream());
                scope.conditions.extend(own.conditions);
                3
            }
            [Punct(hash), Group(inner), ..] if hash.as_char() == '#' => {
                attributes.add(inner.stream());
                2
            }
            [Ident(word), name, after @ ..] if word == "fn" && attributes.is_test => {
                let name = match (name, after) {
                    (Punct(_), [Ident(variable), ..]) => format!("${variable}"),
                    _ => name.to_string(),
                };
                found.push(scope.under(&std::mem::take(&mut attributes)).dropped(&name));
                2
            }
            [Ident(word), Ident(name), body, ..] if word == "mod" => {
                let attributes = std::mem::take(&mut attributes);
                scan_module(&name.to_string(), body, attributes.path.as_deref(), scope.under(&attributes), found);
                3
            }
            [Ident(word), Punct(_), Group(file), ..] if word == "include" => {
                if let Ok(file) = syn::parse2::<syn::LitStr>(file.stream()) {
                    let file = scope.file.with_file_name(file.value());
                    scan_file(Scope { file: &file, ..scope.under(&attributes) }, found);
                }
                3
            }
            [Group(inner), ..] => {
                scan(inner.stream(), scope.under(&attributes), found);
                if inner.delimiter() == Delimiter::Brace {
                    attributes = Attributes::default();
                }
                1
            }
            [Punct(end), ..] if matches!(end.as_char(), ';' | ',') => {
                attributes = Attributes::default();
                1
            }
            _ => 1,
        };
        rest = &rest[taken..];
    }
}

fn scan_module(name: &str, body: &TokenTree, path: Option<&str>, outer: Scope<'_>, found: &mut Vec<Dropped>) {
    let prefix = format!("{}{name}::", outer.prefix);
    let own = match path {
        Some(path) => outer.paths_in.join(path),
        None => outer.modules_in.join(name.trim_start_matches("r#")),
    };
    if let TokenTree::Group(inline) = body {
        return scan(inline.stream(), Scope { prefix, modules_in: own.clone(), paths_in: own, ..outer }, found);
    }
    let file = match path {
        Some(_) => own.clone(),
        None if own.with_extension("rs").is_file() => own.with_extension("rs"),
        None => own.join("mod.rs"),
    };
    let paths_in = file.parent().unwrap_or(&file).to_owned();
    let modules_in = if path.is_some() { paths_in.clone() } else { own };
    scan_file(Scope { file: &file, prefix, modules_in, paths_in, ..outer }, found);
}

impl Scope<'_> {
    fn under(&self, attributes: &Attributes) -> Self {
        Self { conditions: [&self.conditions[..], &attributes.conditions].concat(), ..self.clone() }
    }

    fn dropped(self, function: &str) -> Dropped {
        // Tokens parsed from text carry no line numbers.
        let start = format!("fn {function}(");
        let line = self.source.lines().position(|line| line.contains(&start)).unwrap_or(0) as u32 + 1;
        let (name, file) = (self.prefix + function, self.file.display().to_string());
        Dropped { conditions: self.conditions, name, file, line }
    }
}

impl Attributes {
    fn add(&mut self, attribute: TokenStream) {
        let Ok(meta) = syn::parse2::<syn::Meta>(attribute) else { return };
        let Some(word) = meta.path().segments.last().map(|last| last.ident.to_string()) else { return };
        match (word.as_str(), meta) {
            // A condition with a macro's variable in it means nothing outside that macro.
            ("cfg", syn::Meta::List(list)) if !list.tokens.to_string().contains('$') => {
                self.conditions.push(list.tokens)
            }
            ("path", syn::Meta::NameValue(pair)) => {
                let path = syn::parse2::<syn::LitStr>(quote::ToTokens::into_token_stream(pair.value));
                self.path = path.ok().map(|path| path.value());
            }
            ("cfg_attr", syn::Meta::List(list)) => {
                let parser = syn::punctuated::Punctuated::<syn::Meta, syn::Token![,]>::parse_terminated;
                let mut parts =
                    list.parse_args_with(parser).into_iter().flatten().map(quote::ToTokens::into_token_stream);
                let (condition, mut inner) = (parts.next(), Self::default());
                parts.for_each(|part| inner.add(part));
                if inner.is_test && !self.is_test {
                    self.is_test = true;
                    self.conditions.extend(condition);
                }
            }
            (word, _) => self.is_test |= TEST_ATTRIBUTES.contains(&word),
        }
    }
}
