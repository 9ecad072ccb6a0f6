//! These tests replay from `.cassettes/http/`, so they need no server and no real token.
//! To record them again, start `server.py` and run them with `RECORD_MODE=all`.

use newb::{Flow, RequestCheck, newb_test};

fn forecast() -> Flow {
    Flow::builder()
        .base_urls([("FORECAST_URL", "http://127.0.0.1:8642")])
        .env("FORECAST_TOKEN", "dummy")
        .secrets(["FORECAST_TOKEN"])
        .spawn("forecast")
}

#[newb_test]
fn subscribes_to_alerts() {
    let mut flow = forecast();
    flow.see("City:").type_text("Bergen").press("Enter").see("rain, 9 °C");
    flow.type_text("y").press("Enter").see("Subscribed to alerts for Bergen").exit(0);
    flow.requested(
        RequestCheck::new("POST /alerts")
            .header("Authorization", "Bearer ${FORECAST_TOKEN}")
            .body_contains("city=Bergen")
            .times(1),
    );
}

#[newb_test]
fn does_not_subscribe_unasked() {
    let mut flow = forecast();
    flow.see("City:").type_text("Bergen").press("Enter").see("[y/N]").press("Enter").exit(0);
    flow.requested("GET /forecast?city=Bergen").requested(RequestCheck::new("POST *").times(0));
}
