//! No secret reaches a cassette or a report, and a replay works with another one.

use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};

use crate::server::{API, Server};
use crate::stage::{NONE, Script, Stage, cassette, record_and_replay, recorded};
use crate::support::Project;
use crate::wire::{self, Message, gzip, ok};

/// Every string in a cassette, with what base64 and gzip hide in it.
fn revealed(cassette: &str) -> String {
    let pieces = cassette.split(|c: char| !c.is_ascii_alphanumeric() && !"+/=".contains(c));
    let decoded = pieces.filter_map(|piece| BASE64_STANDARD.decode(piece).ok());
    let show = |bytes: Vec<u8>| {
        if bytes.starts_with(&[0x1f, 0x8b]) { wire::gunzip(&bytes) } else { String::from_utf8_lossy(&bytes).into() }
    };
    decoded.map(show).chain([cassette.to_owned()]).collect()
}

fn echo(request: &Message) -> String {
    format!("{}\n{:?}\n{}", request.path(), request.headers, request.text())
}

#[test]
fn well_known_names_are_masked_with_no_setting() {
    let server = Server::answering(|request| {
        let headers = [
            "Content-Encoding: gzip",
            "Set-Cookie: id=hush0; Path=/",
            "Location: /in#access_token=hush1&a=b",
            "X-Auth-Token: hush2",
        ];
        let body = match request.path() {
            "/xml" => {
                return ok(&["Content-Type: text/xml"], "<a><SessionToken>hush-5678</SessionToken><b>kept</b></a>");
            }
            "/form" => "scope=kept&access_token=hush3".to_owned(),
            "/json" => {
                r#"{"a": [{"refreshToken" : "hush4"}], "js-token": "^1.0", "url": "/x?a=1\u0026sig=hush5"}"#.to_owned()
            }
            _ => echo(request),
        };
        ok(&headers, gzip(body))
    });
    let project = Project::new();
    for (open, word) in [(Stage::record as fn(_, _) -> _, "hush"), (Stage::replay, "x")] {
        let stage = open(&project, &server);
        let basic = BASE64_STANDARD.encode(format!("ann:{word}-basic"));
        let headers = [
            &*format!("Authorization: Bearer {word}-bearer"),
            &format!("Cookie: session={word}-cookie"),
            &format!("X-Api-Key: {word}-header"),
            &format!("Authorization: Basic {basic}"),
        ];
        let part = format!("--b\r\nContent-Disposition: form-data; name=\"password\"\r\n\r\n{word}-part\r\n--b--\r\n");
        let replies = [
            stage.send(
                &format!("POST /?api_key={word}-query"),
                &headers,
                format!(r#"{{"client_secret":"{word}-json"}}"#),
            ),
            stage.send(
                "POST /xml",
                &["Content-Type: application/x-www-form-urlencoded"],
                format!("user[password]={word}"),
            ),
            stage.send("POST /form", &["Content-Type: multipart/form-data; boundary=b"], part),
            stage.send("POST /json", &["Content-Encoding: gzip"], gzip(format!(r#"{{"github_token":"{word}"}}"#))),
        ];
        assert_eq!(replies.each_ref().map(Message::status), [200; 4]);
        assert!(
            replies[1].text().contains("<b>kept</b>")
                && wire::gunzip(&replies[3].body()).contains(r#""js-token": "^1.0""#)
        );
        stage.close().passed();
    }
    let text = revealed(&cassette(&project));
    assert!(!text.contains("hush") && !text.contains("proxy-pass"), "{text}");
}

#[test]
fn a_named_secret_is_masked_in_every_form_and_any_token_replays() {
    let server = Server::answering(|request| match request.path() {
        "/binary" => ok(&[], [b"\0\xff", &request.body()[..]].concat()),
        "/archive" => ok(&[], gzip(request.body())),
        _ => ok(&["Content-Encoding: gzip"], gzip(request.body())),
    });
    let project = Project::new();
    for (mode, token) in [("once", "hush/a+b c&d=?"), ("none", "another-token"), ("none", "test"), ("none", "x")] {
        let env = [("RECORD_MODE", mode), ("TOKEN", token)];
        let stage =
            Stage::open(&project, &server, Script { keys: &["secrets: TOKEN"], env: &env, ..Script::default() });
        let escaped: String = url::form_urlencoded::byte_serialize(token.as_bytes()).collect();
        assert_eq!(stage.get(&format!("/test/{escaped}?q={escaped}")).status(), 200, "{token}");
        for body in
            [format!("it is {token}."), BASE64_STANDARD.encode(format!("a:{token}")), BASE64_STANDARD.encode(token)]
        {
            assert_eq!(wire::gunzip(&stage.send("POST /echo", &[], &body).body()), body);
        }
        assert_eq!(stage.send("POST /binary", &[], token).body(), [b"\0\xff", token.as_bytes()].concat());
        assert_eq!(wire::gunzip(&stage.send("POST /archive", &[], token).body()), token);
        stage.close().passed();
        server.stop();
    }
    let text = revealed(&cassette(&project));
    assert!(!text.contains("hush") && text.contains("it is ${TOKEN}."), "{text}");
}

#[test]
fn a_token_from_a_reply_can_be_used_in_later_requests() {
    let server = Server::answering(|request| match request.path() {
        "/login" => ok(&[], r#"{"access_token":"hush-123456"}"#),
        _ => ok(&[], echo(request)),
    });
    let cassette = record_and_replay(&server, |stage| {
        let login: serde_json::Value = serde_json::from_slice(&stage.get("/login").body()).unwrap();
        assert_eq!(stage.get(&format!("/sessions/{}", login["access_token"].as_str().unwrap())).status(), 200);
    });
    assert!(!cassette.contains("hush"), "{cassette}");
}

#[test]
fn a_failure_and_its_trace_show_no_secret() {
    let (project, server) = (Project::new(), Server::counting());
    let env = [NONE, ("TOKEN", "hush/1 2"), ("NEWB_TRACE_DIR", "traces")];
    let stage = Stage::open(&project, &server, Script { keys: &["secrets: TOKEN"], env: &env, ..Script::default() });
    let reply = stage.send("POST /a/hush%2F1%202?token=hush", &[], r#"{"password":"hush"}"#);
    let ran = stage.close();
    ran.failed("/a/${TOKEN}?token=REDACTED");
    let mut said = format!("{ran:?}{}", reply.text());
    let mut paths = vec![project.path().join("traces")];
    while let Some(path) = paths.pop() {
        paths.extend(std::fs::read_dir(&path).into_iter().flatten().map(|entry| entry.unwrap().path()));
        said += &std::fs::read_to_string(&path).unwrap_or_default();
    }
    assert!(!said.contains("hush"), "{said}");
}

/// Made up at run time, so that no scanner takes this file for a leak.
fn made_up(seed: u64, length: usize) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..length).map(|_| random.alphanumeric()).collect()
}

/// Each with its content type. `@` stands for the credential.
const SHAPES: [(&str, &str); 13] = [
    ("application/json", r#"{"pwd":"@"}"#),
    ("application/json", r#"{"password":["@"]}"#),
    ("application/json", r#"{"token":{"value":"@","type":"kept"}}"#),
    ("application/json", r#"{"credentials":{"anything":"@"}}"#),
    ("application/json", r#"[{"name":"DB_PASSWORD","value":"@"}]"#),
    ("application/json", r#"{"variables":"{\"password\":\"@\"}"}"#),
    ("application/json", r#"{"form":"a=1&password=@"}"#),
    ("application/x-www-form-urlencoded", "payload=%7B%22password%22%3A%22@%22%7D"),
    ("application/x-www-form-urlencoded", "user%5Bpass%5D%5B%5D=@"),
    ("text/xml", r#"<login user="kept" password='@'/>"#),
    ("text/xml", "<l><password> <![CDATA[@]]></password></l>"),
    ("text/xml", "<l><w:Password><value>@</value></w:Password></l>"),
    ("text/xml", r#"<property name="secret" value="@"/>"#),
];

#[test]
fn a_credential_field_is_redacted_in_any_shape_and_any_value_replays() {
    let server = Server::answering(|request| {
        let index: usize = request.path()[1..].parse().unwrap();
        let (kind, body) = SHAPES.get(index).unwrap_or(&("application/json", r#"{"pwd":771234}"#));
        ok(&[&format!("Content-Type: {kind}")], body.replace('@', &format!("hush{}", made_up(index as u64, 12))))
    });
    let project = Project::new();
    for (open, seed) in [(Stage::record as fn(_, _) -> _, 100), (Stage::replay, 200)] {
        let stage = open(&project, &server);
        for (index, (kind, body)) in SHAPES.iter().enumerate() {
            let sent = body.replace('@', &format!("hush{}", made_up(seed + index as u64, 12)));
            let reply = stage.send(&format!("POST /{index}"), &[&format!("Content-Type: {kind}")], sent).text();
            assert!(seed == 100 || reply == body.replace('@', "REDACTED"), "{reply}");
        }
        let number = stage.send("POST /99", &[], format!(r#"{{"password":55{seed}1}}"#)).text();
        assert!(seed == 100 || number == r#"{"pwd":0}"#, "{number}");
        stage.close().passed();
    }
    let text = cassette(&project);
    assert!(!text.contains("hush") && !text.contains("771234") && !text.contains("551001"), "{text}");
}

#[test]
fn every_one_of_many_tokens_is_masked_wherever_else_it_stands() {
    let server = Server::answering(|_| {
        let item = |seed| serde_json::json!({"api_key": format!("hush{}", made_up(seed, 12)), "note": format!("use hush{}", made_up(seed, 12))});
        ok(&[], serde_json::Value::from_iter((0..600).map(item)).to_string())
    });
    let cassette = record_and_replay(&server, |stage| assert_eq!(stage.get("/").status(), 200));
    assert!(!cassette.contains("hush"));
}

#[test]
fn harmless_values_replay_as_they_came_and_what_is_redacted_is_listed() {
    const BODY: &str = r#"{"eos_token":"<|endoftext|>","auth":"optional","note":"login is optional","max_token":4096,
        "token":"the","password":["This field is required."],"properties":{"secret":{"type":"string"}},
        "authorization":"https://example.com/authorize","js-token":"^10.2.30","pwd":"/home/ann","access_token":"@"}"#;
    let server = Server::answering(|_| ok(&["Set-Cookie: a=b"], BODY.replace('@', "hush-1234")));
    let project = Project::new();
    let stage = Stage::record(&project, &server);
    stage.send("POST /", &[], r#"{"auth":"optional"}"#);
    let said = stage.close().passed().stderr.clone();
    assert!(said.contains("redacted: access_token, set-cookie\n"), "{said}");

    let stage = Stage::replay(&project, &server);
    assert_eq!(stage.send("POST /", &[], r#"{"auth":"optional"}"#).text(), BODY.replace('@', "REDACTED"));
    stage.close().passed();
    let stage = Stage::replay(&project, &server);
    stage.send("POST /", &[], r#"{"auth":"required"}"#);
    stage.close().failed("required");
}

#[test]
fn an_issued_key_is_not_stored_and_a_jwt_keeps_its_claims() {
    let claims = ["{\"alg\":\"HS256\"}", "{\"sub\":\"ann\"}"].map(|part| BASE64_URL_SAFE_NO_PAD.encode(part)).join(".");
    let [begin, end] = ["BEGIN", "END"].map(|word| format!("-----{word} PRIVATE KEY-----"));
    let body = |key: &str, line: &str, signature: &str| {
        let (jwt, pem) = (format!("{claims}.{signature}"), format!("{begin}\n{line}\n{end}\n"));
        serde_json::json!({"value": key, "file": pem, "access_token": jwt, "note": format!("is {jwt}")}).to_string()
    };
    let live = body(&format!("ghp_{}", made_up(1, 36)), &made_up(2, 64), &made_up(3, 43));
    let server = Server::answering(move |_| ok(&[], &live));
    let project = recorded(&server, &[], |stage| assert_eq!(stage.get("/").status(), 200));
    let stage = Stage::replay(&project, &server);
    assert_eq!(stage.get("/").text(), body("REDACTED", "REDACTED", "REDACTED"));
    stage.close().passed();
}

#[test]
fn an_issued_key_inside_base64_is_not_stored_and_the_rest_still_decodes() {
    let body = |key: &str| {
        let file = base64::prelude::BASE64_STANDARD.encode(format!("user = ann\nlogin = {key}\nregion = north\n"));
        serde_json::json!({"content": file}).to_string()
    };
    let live = body(&format!("ghp_{}", made_up(1, 36)));
    let server = Server::answering(move |_| ok(&[], &live));
    let project = recorded(&server, &[], |stage| assert_eq!(stage.get("/").status(), 200));
    let stage = Stage::replay(&project, &server);
    assert_eq!(stage.get("/").text(), body("REDACTED"));
    stage.close().passed();
}

#[test]
fn an_inherited_token_split_at_random_across_events_is_not_stored() {
    let server = Server::answering(|request| {
        let (seed, token) = request.path()[1..].split_once("/bot").unwrap();
        let mut random = fastrand::Rng::with_seed(seed.parse().unwrap());
        let (text, is_json) = (format!("Your key is {token}, ok"), random.bool());
        let (mut events, mut rest) = (String::new(), text.as_str());
        while !rest.is_empty() {
            let piece;
            (piece, rest) = rest.split_at(random.usize(1..16).min(rest.len()));
            let data = serde_json::json!({"id": "e", "delta": {"text": piece}}).to_string();
            events += &format!("data: {}\n\n", if is_json { &data } else { piece });
        }
        ok(&["Content-Type: text/event-stream"], events)
    });
    let project = Project::new();
    for (mode, token) in [("once", made_up(1, 30)), ("none", made_up(2, 21))] {
        let env = [("RECORD_MODE", mode), ("BOT_TOKEN", &token)];
        let stage = Stage::open(&project, &server, Script { env: &env, ..Script::default() });
        for seed in 0..20 {
            let events = stage.get(&format!("/{seed}/bot{token}")).text();
            let piece = |data: &str| match serde_json::from_str::<serde_json::Value>(data) {
                Ok(event) if event.is_object() => event["delta"]["text"].as_str().unwrap().to_owned(),
                _ => data.to_owned(),
            };
            let joined: String = events.lines().filter_map(|line| line.strip_prefix("data: ")).map(piece).collect();
            assert_eq!(joined, format!("Your key is {token}, ok"));
        }
        stage.close().passed();
        server.stop();
    }
    let (text, token) = (cassette(&project), made_up(1, 30));
    assert!((0..26).all(|at| !text.contains(&token[at..at + 5])), "{text}");
}

#[test]
fn a_token_that_is_redacted_in_a_reply_is_redacted_on_the_screen() {
    let server = Server::answering(|_| ok(&[], r#"{"access_token":"hush-123456"}"#));
    let project = Project::new();
    for mode in ["once", "none"] {
        let (env, steps) = ([("RECORD_MODE", mode)], ["snapshot: s", "see: absent"]);
        // The first run of each mode fails at its last step, to show the screen in a failure too.
        for steps in [&steps[..], &steps[..1]] {
            let stage = Stage::open(&project, &server, Script { steps, env: &env, ..Script::default() });
            project.write("shown", stage.get("/login").body());
            let ran = stage.close();
            if steps.len() == 1 {
                ran.passed()
            } else {
                ran.failed(r#"{"access_token":"REDACTED"}"#)
            };
        }
    }
    let stored: String = project.cassettes().iter().map(|file| project.read(file)).collect();
    assert!(stored.contains("REDACTED") && !stored.contains("hush"), "{stored}");
}

#[test]
fn a_cassette_that_was_redacted_by_the_first_releases_rules_replays() {
    let (server, key) = (Server::counting(), made_up(1, 20));
    let project = recorded(&server, &[], |stage| assert_eq!(stage.get("/").status(), 200));
    let exchange = |path: String| serde_json::json!({"request": {"method": "GET", "url": format!("{API}{path}")}, "response": {"status": 204}});
    // It took `optional` for a credential, and did not know `pwd`.
    let exchanges =
        ["/is-REDACTED/x?auth=REDACTED".to_owned(), format!("/a?pwd={key}"), format!("/b/{key}")].map(exchange);
    std::fs::write(&project.cassettes()[0], serde_json::json!({"version": 1, "exchanges": exchanges}).to_string())
        .unwrap();
    let stage = Stage::replay(&project, &server);
    for path in ["/is-optional/x?auth=optional".to_owned(), format!("/a?pwd={key}"), format!("/b/{key}")] {
        assert_eq!(stage.get(&path).status(), 204, "{path}");
    }
    stage.close().passed();
    let stage = Stage::replay(&project, &server);
    stage.get("/is-undefined/x?auth=optional");
    stage.close().failed("is-undefined");
}
