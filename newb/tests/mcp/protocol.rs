use serde_json::{Value, json};

use crate::client::{Client, revision};
use crate::support::Project;

#[test]
fn an_older_client_opens_with_initialize_and_gets_no_newer_fields() {
    let project = Project::new();
    let agreed = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"].map(|date| (date, date));
    for (asked, agreed) in agreed.into_iter().chain([("2026-07-28", "2025-11-25"), ("1999-01-01", "2025-11-25")]) {
        let mut client = Client::of(&project);
        let opened = client.request("initialize", json!({"protocolVersion": asked, "capabilities": {}}));
        assert_eq!(opened["result"]["protocolVersion"], agreed);
        assert_eq!(opened["result"]["serverInfo"]["name"], "newb");
        client.write(r#"{"jsonrpc": "2.0", "method": "notifications/initialized"}"#);
        assert_eq!(client.request("ping", json!({}))["result"], json!({}));
        assert_eq!(client.request("tools/list", json!({}))["result"].as_object().unwrap().len(), 1);
        assert_eq!(client.request("tools/call", json!({"name": "stop"}))["result"]["resultType"], Value::Null);
    }
}

#[test]
fn a_client_of_2026_needs_no_initialize() {
    let (project, latest) = (Project::new(), json!({"_meta": revision("2026-07-28")}));
    let mut client = Client::of(&project);
    let listed = client.request("tools/list", latest.clone())["result"].take();
    let found = client.request("server/discover", latest)["result"].take();
    for result in [&listed, &found] {
        assert_eq!(
            json!([result["resultType"], result["ttlMs"], result["cacheScope"]]),
            json!(["complete", 0, "private"])
        );
    }
    assert_eq!(found["supportedVersions"][0], "2026-07-28");
    let verbs = listed["tools"][1]["inputSchema"]["properties"]["steps"]["description"].as_str().unwrap();
    assert!(verbs.contains("\nchoose: Move to") && verbs.contains("stdout_contains"), "{verbs}");

    let refused = client.request("tools/list", json!({"_meta": revision("2099-01-01")}))["error"].take();
    assert_eq!(refused["code"], -32022);
    assert_eq!(refused["data"], json!({"requested": "2099-01-01", "supported": found["supportedVersions"]}));
}

#[test]
fn a_bad_message_gets_an_error_and_the_server_goes_on() {
    let project = Project::new();
    let mut client = Client::of(&project);
    let call =
        |parameters: &str| format!(r#"{{"id": 1, "method": "tools/call", "params": {parameters}}}"#).into_bytes();
    let cases = [
        (b"{".to_vec(), -32700),
        (b"\xff\xfe".to_vec(), -32700),
        ("[".repeat(100_000).into_bytes(), -32700),
        (vec![b'x'; 17 << 20], -32600),
        (b"[]".to_vec(), -32600),
        (br#"{"id": 1}"#.to_vec(), -32600),
        (br#"{"id": null, "method": "ping"}"#.to_vec(), -32600),
        (br#"{"id": 1, "method": "resources/list"}"#.to_vec(), -32601),
        (call("7"), -32602),
        (call(r#"{"name": "nothing"}"#), -32602),
        (call(r#"{"name": "stop", "arguments": []}"#), -32602),
    ];
    for (line, code) in cases {
        client.write(&line);
        assert_eq!(client.read()["error"]["code"], code, "{}", String::from_utf8_lossy(&line[..line.len().min(80)]));
    }
    client.write("\r\n{\"method\": \"notifications/unknown\"}\n{\"id\": 9, \"result\": {}}");
    client.write("\u{feff}{\"id\": \"last\", \"method\": \"ping\"}\r");
    assert_eq!(client.read()["id"], "last");
}
