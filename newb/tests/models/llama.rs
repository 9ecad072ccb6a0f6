//! A real llama.cpp server with a real, tiny model. It is too small to be relied on for a right
//! answer, so this checks the protocols: that its replies are read, counted and recorded.

use std::fs::File;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use crate::project::{Project, Variables};
use crate::support::scripted_model::KEY;

const MODEL: &str = "SmolLM2-135M-Instruct";

struct Server {
    child: Child,
    port: u16,
}

impl Server {
    fn start(log: &Path) -> Self {
        let tools = std::env::var("NEWB_CI_TOOLS").expect("NEWB_CI_TOOLS names where .ci/setup/models installed");
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let mut command = Command::new(format!("{tools}/bin/llama-server"));
        command.args(["--model", &format!("{tools}/models/{MODEL}.gguf"), "--api-key", KEY]);
        command.args(["--host", "127.0.0.1", "--port", &port.to_string()]);
        // One thread: several spin while they wait for each other, which is slow on a busy machine.
        command.args(["--ctx-size", "2048", "--parallel", "1", "--threads", "1", "--temp", "0"]);
        let file = File::create(log).unwrap();
        let child = command.stdout(file.try_clone().unwrap()).stderr(file).spawn().unwrap();

        let mut server = Self { child, port };
        let deadline = Instant::now() + Duration::from_secs(120);
        while !server.is_ready().unwrap_or(false) {
            let starting = server.child.try_wait().unwrap().is_none() && Instant::now() < deadline;
            assert!(starting, "llama-server did not start:\n{}", std::fs::read_to_string(log).unwrap());
            std::thread::sleep(Duration::from_millis(50));
        }
        server
    }

    fn is_ready(&self) -> std::io::Result<bool> {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port))?;
        stream.write_all(b"GET /health HTTP/1.1\r\nhost: localhost\r\n\r\n")?;
        let mut status = [0; 12];
        stream.read_exact(&mut status)?;
        Ok(status.ends_with(b"200"))
    }

    fn protocols(&self, key: &str) -> [Variables; 3] {
        let openai = ("openai", "OPENAI_BASE_URL", "OPENAI_API_KEY");
        let all =
            [(("anthropic", "ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY"), ""), (openai, ""), (openai, "/v1/responses")];
        all.map(|((prefix, url_variable, key_variable), path)| {
            let url = format!("http://127.0.0.1:{}{path}", self.port);
            vec![("NEWB_MODEL", format!("{prefix}/{MODEL}")), (url_variable, url), (key_variable, key.into())]
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
#[ignore = "needs llama.cpp and a model: run .ci/setup/models"]
fn a_real_model_answers_through_each_protocol() {
    let logs = tempfile::tempdir().unwrap();
    let server = Server::start(&logs.path().join("log"));
    for variables in server.protocols(KEY) {
        let project = Project::new(0);
        project
            .write("docs/tests_newb.yaml", "- {prompt: Which port does Beacon listen on?, expect_excludes: zeppelin}");
        let run = project.test(variables.clone());
        assert!(!run.answer().is_empty(), "{}", run.text);
        assert!(run.report["tests"][0]["tokens"]["output"].as_u64() > Some(0));
        // So small a model seldom cites, even when its answer is sent back.
        if run.report["tests"][0]["uncited"] == true {
            run.ended(1, &["sent back once"]);
            assert_eq!(project.recorded(), "");
        } else {
            assert!(project.recorded().contains(&variables[0].1));
            assert_eq!(project.test([("RECORD_MODE", "none")]).passed().answer(), run.passed().answer());
        }
    }
    for variables in server.protocols("not-the-key") {
        Project::new(1).test(variables).ended(2, &["HTTP 401", "was refused"]);
    }
}
