//! What a block's language and a file's name say of their contents.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Language {
    Script,
    /// Commands with their output.
    Session,
    Plain,
    Python,
    JavaScript,
    Other,
}

/// The names of a language, and the extensions of its files.
const EXTENSIONS: [(&str, &str); 17] = [
    ("python py python3 py3 pycon", "py pyi"),
    ("javascript js node nodejs mjs cjs", "js mjs cjs"),
    ("typescript ts tsx jsx", "ts tsx mts jsx js"),
    ("sh bash shell zsh ksh shell-script shellscript", "sh bash zsh"),
    ("json jsonc json5", "json jsonc json5 jsonl"),
    ("yaml yml", "yaml yml"),
    ("toml", "toml"),
    ("ini cfg conf", "ini cfg conf toml"),
    ("markdown md", "md"),
    ("html", "html htm"),
    ("xml", "xml svg"),
    ("css scss less", "css scss less"),
    ("csv tsv", "csv tsv"),
    ("rust rs", "rs"),
    ("go", "go"),
    ("c cpp c++", "c h cc cpp"),
    ("", "txt log sql rst rb java php lua tex j2"),
];
const WHOLE_NAMES: &str = "Dockerfile Gemfile Justfile Makefile Procfile justfile";

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

impl Language {
    pub(super) fn of(name: &str) -> Self {
        match name {
            "" | "text" | "txt" | "plain" | "plaintext" | "none" | "default" | "output" => Self::Plain,
            "console" | "terminal" | "shell-session" | "shellsession" | "sh-session" | "bash-session" => Self::Session,
            _ if is_in(EXTENSIONS[0].0, name) => Self::Python,
            _ if is_in(EXTENSIONS[1].0, name) => Self::JavaScript,
            _ if is_in(EXTENSIONS[3].0, name) => Self::Script,
            _ => Self::Other,
        }
    }
}

/// Whether a block in this language could be the file `path`. `os.path` could be anything, so an
/// unknown extension counts only where something else says that it is a file's.
pub(super) fn fits(language: &str, path: &str, is_called_a_file: bool) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let is_path = path.chars().all(|c| c.is_alphanumeric() || "._-+/~".contains(c)) && !path.starts_with('-');
    let is_known = EXTENSIONS.iter().any(|(_, extensions)| is_in(extensions, extension));
    let is_dotfile = name.starts_with('.') && name.len() > 2;
    let is_other_file = is_in(WHOLE_NAMES, name)
        || extension == "env"
        || (!is_known && (is_dotfile || is_called_a_file) && extension.starts_with(char::is_alphabetic));
    let own = EXTENSIONS.iter().find(|(names, _)| !language.is_empty() && is_in(names, language));
    let is_runnable = matches!(Language::of(language), Language::Script | Language::Python | Language::JavaScript);
    // `.json` names a kind of file, and Node.js is none.
    let is_no_file = (is_known && name.len() == extension.len() + 1) || name.eq_ignore_ascii_case("node.js");
    is_path
        && !is_no_file
        && match own {
            Some((_, extensions)) => is_in(extensions, extension) || (is_other_file && !is_runnable),
            None => {
                Language::of(language) != Language::Session
                    && (is_known || is_other_file || (extension == language && !language.is_empty()))
            }
        }
}
