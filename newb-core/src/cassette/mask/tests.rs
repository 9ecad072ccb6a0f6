use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};

use super::*;

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

fn random_text(random: &mut fastrand::Rng, letters: &str, length: usize) -> String {
    let letters: Vec<char> = letters.chars().collect();
    (0..length).map(|_| letters[random.usize(..letters.len())]).collect()
}

/// Made up at run time, so that no scanner takes this file for a leak.
fn body(length: usize) -> String {
    random_text(&mut fastrand::Rng::with_seed(length as u64), LETTERS, length)
}

fn knowing(secret: &str) -> Masker {
    let masker = Masker::default();
    masker.add("T", Secret::new(secret));
    masker
}

#[test]
fn a_secret_in_any_spelling_and_width_leaves_no_stretch_behind() {
    let mut random = fastrand::Rng::with_seed(14);
    for _ in 0..400 {
        let letters =
            [LETTERS, "0123456789abcdef", &format!("{LETTERS}+/=&?%\\\"' <|é😀")][random.usize(..3)].to_owned();
        let length = random.usize(16..80);
        let secret = format!("k{}z", random_text(&mut random, &letters, length));
        let escaped = |text: &str, escape: fn(u8) -> String| -> String {
            text.bytes().map(|b| if b.is_ascii_alphanumeric() { char::from(b).into() } else { escape(b) }).collect()
        };
        let url = |text: &str| escaped(text, |byte| format!("%{byte:02X}"));
        let pair = format!("{}:{secret};", "u".repeat(random.usize(..3)));
        let spellings = [
            secret.clone(),
            url(&secret),
            url(&url(&secret)),
            url(&secret).replace("%20", "+"),
            escaped(&secret, |byte| format!("\\x{byte:02x}")),
            serde_json::to_string(&secret).unwrap().replace('/', "\\/"),
            secret.encode_utf16().map(|unit| format!("\\u{unit:04x}")).collect(),
            secret.replace('&', "&amp;").replace('<', "&lt;").replace('\'', "&#39;"),
            secret.bytes().map(|byte| format!("{byte:02x}")).collect(),
            BASE64_STANDARD.encode(&pair),
            url(&BASE64_STANDARD.encode(&pair)),
            BASE64_URL_SAFE_NO_PAD.encode(&pair),
        ];
        let masker = knowing(&secret);
        for spelled in spellings {
            let characters: Vec<char> = spelled.chars().collect();
            let margin = ["\n", "\r\n    ", " │\n│ "][random.usize(..3)];
            let rows: Vec<String> = characters.chunks(random.usize(3..100)).map(String::from_iter).collect();
            let masked = masker.mask(&format!("before: {} :after", rows.join(margin)));
            assert!(
                masked.starts_with("before: ") && masked.ends_with(" :after") && masked.contains("${T}"),
                "{masked}"
            );
            let left = masked["before".len()..]
                .replace(":after", "")
                .replace("base64(", "")
                .replace("hex(", "")
                .replace("part(", "");
            // In base64, what stands beside the secret may be left on a row of its own.
            let beside = if masked.contains("base64(") { 16 } else { 4 };
            assert!(
                left.chars().filter(|c| c.is_alphanumeric()).count() <= beside,
                "{secret:?} as {spelled:?}: {masked}"
            );
            assert_eq!(masker.mask(&masked), masked);
        }
    }
}

#[test]
fn any_bytes_can_be_searched() {
    let mut random = fastrand::Rng::with_seed(14);
    let (secret, key) = (format!("é{}😀", body(20)), format!("ghp_{}", body(36)));
    let masker = knowing(&secret);
    masker.add("S", Secret::new("é1"));
    masker.add_folder("F", Path::new("/no/such"));
    let bits = [
        &*secret,
        &key,
        "%C3",
        "\\",
        "\\u00e9",
        "&#",
        ";",
        "\n",
        "│",
        "eyJ",
        ".",
        "://",
        ":",
        "@",
        "-----BEGIN ",
        "-----END ",
        "PRIVATE KEY",
        "/no/such",
        "è1",
        "😁",
    ];
    for _ in 0..2000 {
        let mut piece = || {
            let bit = bits[random.usize(..bits.len())].as_bytes();
            if random.bool() { bit } else { &bit[random.usize(..bit.len())..] }
        };
        let bytes: Vec<u8> = (0..12).flat_map(|_| piece().to_vec()).collect();
        let found = masker.search_traffic(&bytes);
        assert!(found.windows(2).all(|pair| pair[0].place.end <= pair[1].place.start));
        assert!(!masker.mask(&String::from_utf8_lossy(&bytes)).contains(&secret));
    }
}

#[test]
fn a_part_or_an_encoding_is_told_from_the_whole() {
    let secret = body(40);
    let cases = [
        (format!("is {}…", &secret[..10]), "is part(${T})…"),
        (format!("{}\nnext", &secret[34..]), "part(${T})\nnext"),
        (format!("Basic {}.", BASE64_STANDARD.encode(format!("ann:{secret}"))), "Basic base64(${T})."),
        (format!("│ {} │\n│ {} │", &secret[..36], &secret[36..]), "│ ${T} │\n│  │"),
    ];
    for (text, masked) in cases {
        assert_eq!(knowing(&secret).mask(&text), masked);
    }
    assert_eq!(knowing("correct horse battery staple").mask("correct horse\n  battery staple!"), "${T}\n  !");
    assert_eq!(knowing("correct horse battery staple").mask("is correct horse b…"), "is part(${T})…");
}

#[test]
fn what_a_secret_shares_with_ordinary_text_is_left() {
    let cases = [
        ("test-password".to_owned(), "password: test"),
        ("a".to_owned(), "banana"),
        (format!("https://hooks.example.com/services/{}", body(24)), "see https://hooks.example.com/services/ first"),
        (format!("sk-ant-api03-{}", body(90)), "keys start with sk-ant-api03-"),
        (format!("eyJ{}.eyJ{}.{}", body(30), body(31), body(43)), &format!("eyJ{}.eyJ{}.REDACTED", body(30), body(32))),
    ];
    for (secret, text) in cases {
        assert_eq!(knowing(&secret).mask(text), text);
    }
}

#[test]
fn a_variable_is_masked_by_its_name_unless_it_is_a_word_or_a_path() {
    let random = body(24);
    let masked = |name: &str, value: &str| {
        let masker = Masker::default();
        masker.add_variables([(name, value)]);
        assert_eq!(masker.expand(&format!("${{{name}}}")), format!("${{{name}}}"), "no step may type it");
        masker.mask(value)
    };
    let names = "GITHUB_TOKEN MYAPP_API_KEY PGPASSWORD MYSQL_PWD SMTP_PASS STRIPE_KEY SECRET_KEY_BASE npm_config__authToken \
        API_KEY_PROD ANTHROPIC_AUTH_TOKEN AWS_SECRET_ACCESS_KEY";
    for name in names.split_whitespace() {
        assert_eq!(masked(name, &random), format!("${{{name}}}"));
    }
    assert_eq!(masked("DB_PASSWORD", "hunter22"), "${DB_PASSWORD}");
    assert_eq!(masked("AWS_SECRET_ACCESS_KEY", &format!("/{random}")), "${AWS_SECRET_ACCESS_KEY}");
    assert_eq!(masked("DATABASE_URL", "pg://ann:hunter22@db/x"), "pg://ann:${DATABASE_URL}@db/x");
    assert_eq!(masked("ANTHROPIC_CUSTOM_HEADERS", "A: team-1234\nB: on"), "A: ${ANTHROPIC_CUSTOM_HEADERS}\nB: on");
    let harmless = [
        ("POSTGRES_PASSWORD", "postgres"),
        ("API_TOKEN", "short1"),
        ("API_TOKEN", "/run/secrets/token"),
        ("CLIENT_SECRET", "config/secret.json"),
        ("TOKEN_FILE", &random),
        ("SSH_AUTH_SOCK", &random),
        ("PWD", &random),
        ("GIT_AUTHOR_EMAIL", &random),
        ("TOKENIZERS_PARALLELISM", &random),
        ("SORT_KEY", "created_at"),
        ("AUTH_MODE", "oauth2-device"),
        ("DATABASE_URL", "pg://postgres:postgres@db/x"),
    ];
    for (name, value) in harmless {
        assert_eq!(masked(name, value), value, "{name}");
    }
}

#[test]
fn keys_of_well_known_shapes_need_no_declaration() {
    let mask = |text: &str| Masker::default().mask(text);
    for (start, length) in [("ghp_", 36), ("github_pat_", 82), ("sk-ant-api03-", 95), ("xoxb-", 50), ("AIza", 35)] {
        let key = format!("{start}{}", body(length));
        assert_eq!(mask(&format!("a\\n{key}\nDone 1a")), "a\\nREDACTED\nDone 1a");
        assert_eq!(mask(&format!("│ {} │\n│ {} │", &key[..18], &key[18..])), "│ REDACTED │\n│  │");
    }
    assert_eq!(mask(&format!("id=AKIA{}", body(16).to_uppercase())), "id=REDACTED");
    assert_eq!(mask(&format!("eyJh.eyJz.{}", body(43))), "eyJh.eyJz.REDACTED");
    assert_eq!(mask(&format!("pg://ann:{}@db/x", body(14))), "pg://ann:REDACTED@db/x");

    let [begin, end] = ["BEGIN", "END"].map(|word| format!("-----{word} RSA PRIVATE KEY-----"));
    let lines = format!("{}\n{}\nAb==", body(64), body(63));
    let hidden = "REDACTED\nREDACTED\nREDACTED";
    assert_eq!(mask(&format!("{begin}\n{lines}\n{end}")), format!("{begin}\n{hidden}\n{end}"));
    assert_eq!(mask(&format!("{lines}\n{end}")), format!("{hidden}\n{end}"));
    assert_eq!(mask(&format!("{begin}\\n{}", body(64))), format!("{begin}\\nREDACTED"));

    let filler = format!("ghp_{}", "x".repeat(36));
    let certificate = format!("-----BEGIN CERTIFICATE-----\n{lines}\n-----END CERTIFICATE-----");
    let samples =
        ["sk-put-your-own-api-key-right-here", "pg://user:password@db", "npm_package_devDependencies_typescript"];
    for text in samples.into_iter().chain([&*filler, &certificate, &format!("{begin}\n...\n{end}")]) {
        assert_eq!(mask(text), text);
    }
}

#[test]
fn a_key_of_a_well_known_shape_is_found_in_base64_of_any_alignment_and_width() {
    let mut random = fastrand::Rng::with_seed(14);
    let (key, line) = (body(36), body(64));
    let file = serde_json::json!({"k": format!("-----BEGIN {}-----\n{line}\n", "PRIVATE KEY")});
    let holders = [(format!("ghp_{key}"), &key), (file.to_string(), &line), (format!("pg://ann:{key}@db"), &key)];
    for _ in 0..100 {
        for (holder, secret) in &holders {
            let plain = format!("{}:{holder}\n", "u".repeat(random.usize(..90)));
            let digits =
                if random.bool() { BASE64_STANDARD.encode(&plain) } else { BASE64_URL_SAFE_NO_PAD.encode(&plain) };
            let rows: Vec<_> = digits.as_bytes().chunks(random.usize(16..100)).map(String::from_utf8_lossy).collect();
            let masked = Masker::default().mask(&format!("authorizationheader/{} end", rows.join("\n")));
            assert!(masked.ends_with(" end") && masked.contains(REDACTED), "{plain}: {masked}");
            assert_eq!(knowing(secret).search(&masked).len(), 0, "{plain}: {masked}");
        }
    }
    let harmless = BASE64_STANDARD.encode("A token starts with ghp_ and is kept in a file.");
    assert_eq!(Masker::default().mask(&harmless), harmless);
}

#[test]
fn a_folder_is_masked_only_as_a_path_and_in_its_resolved_form_too() {
    let masker = Masker::default();
    masker.add_folder("F", Path::new("/work9"));
    for text in ["/work9", "in /work9.", "/work9/x", "file:///work9", "cc -I/work9", "a:/work9:b", "a\\n/work9"] {
        assert_eq!(masker.mask(text), text.replace("/work9", "${F}"));
        assert_eq!(masker.expand(&masker.mask(text)), text);
    }
    for text in ["/work9space", "/work9-2", "/work9.bak", "/usr/work9", "host/work9", "../work9"] {
        assert_eq!(masker.mask(text), text);
    }
    let root = tempfile::tempdir().unwrap();
    let (real, link) = (root.path().canonicalize().unwrap().join("real"), root.path().join("link"));
    std::fs::create_dir(&real).and_then(|()| crate::base::system::symlink(&real, &link)).unwrap();
    masker.add_folder("L", &link);
    assert_eq!(masker.mask(&format!("{} {}/x", real.display(), link.display())), "${L} ${L}/x");
}
