//! The verbs that look at a program's HTTP requests. A count is taken only once the program is at
//! rest, and a check of traffic that newb cannot see is an error, never a pass.

use std::time::{Duration, Instant};

use newb_core::base::error::{Error, Result};
use newb_core::base::text;
use newb_core::cassette::Masker;
use newb_core::scenario::Processes;

use super::Served;
use crate::flow::Flow;
use crate::flow::run::or_panic;
use crate::http::{Request, RequestCheck};

/// How often a wait for a request looks at the proxy.
const LOOK_EVERY: Duration = Duration::from_millis(2);
const REQUESTS_SHOWN: usize = 20;

impl Flow {
    /// Waits until the program has made such an HTTP request, at any time since it started.
    /// `check` is text such as `POST /v1/items`, or a [`RequestCheck`].
    ///
    /// ```no_run
    /// let mut flow = newb::Flow::spawn("curl https://example.com/v1/items");
    /// flow.requested("GET /v1/items").exit(0);
    /// ```
    #[track_caller]
    pub fn requested(&mut self, check: impl Into<RequestCheck>) -> &mut Self {
        or_panic(self.try_requested(check))
    }

    /// [`requested`](Self::requested), returning its failure.
    #[track_caller]
    pub fn try_requested(&mut self, check: impl Into<RequestCheck>) -> Result<&mut Self> {
        let check = check.into();
        self.perform("requested", &check.to_string(), |flow, _| {
            check.validate().map_err(Error::undecided)?;
            check.texts().try_for_each(|text| flow.require_secrets(text))?;
            flow.environment.traffic.served()?.await_requests(&check, &mut flow.programs.processes(flow.timeout))
        })?;
        Ok(self)
    }

    /// The HTTP requests that the program has made, in order, once it is at rest.
    ///
    /// ```no_run
    /// let mut flow = newb::Flow::spawn("curl https://example.com/v1/items");
    /// assert_eq!(flow.requests().len(), 1);
    /// ```
    #[track_caller]
    pub fn requests(&mut self) -> Vec<Request> {
        or_panic(self.try_requests())
    }

    /// [`requests`](Self::requests), returning its failure.
    #[track_caller]
    pub fn try_requests(&mut self) -> Result<Vec<Request>> {
        self.perform("requests", "", |flow, _| {
            flow.environment.traffic.served()?.settled_requests(&mut flow.programs.processes(flow.timeout))
        })
    }
}

impl Served {
    /// The requests, once the program is at rest and has had every reply that it waits for.
    fn settled_requests(&self, processes: &mut Processes<'_>) -> Result<Vec<Request>> {
        processes.await_rest()?;
        let deadline = Instant::now() + processes.timeout;
        let mut requests = Vec::new();
        loop {
            self.check()?;
            let caught_up = self.proxy.catch_up(deadline);
            let new = self.proxy.requests(requests.len());
            if caught_up && new.is_empty() {
                return Ok(self.proxy.requests(0));
            }
            if Instant::now() >= deadline {
                let seconds = processes.timeout.as_secs_f64();
                return Err(Error::failed(format!("The program's requests are still under way after {seconds} s.")));
            }
            requests.extend(new);
            // A reply may set the program to work again.
            processes.settle_again();
        }
    }

    fn await_requests(&self, check: &RequestCheck, processes: &mut Processes<'_>) -> Result<()> {
        if self.proxy.is_blind_to(check) {
            return Err(Error::undecided(
                "newb does not see requests to this server: they are let through unread.\nSet `http: all` for loopback, and leave the host out of `http_pass_through`.",
            ));
        }
        let (secrets, deadline) = (&self.run.masker, Instant::now() + processes.timeout);
        let count = |requests: &[Request]| requests.iter().filter(|request| check.matches(request, secrets)).count();
        let wanted = check.exact_count().unwrap_or(1);
        let (mut requests, mut found) = (Vec::new(), 0);
        while found < wanted {
            let last_look = processes.are_finished() || Instant::now() >= deadline;
            if last_look {
                self.proxy.catch_up(deadline);
            }
            self.check()?;
            let new = self.proxy.requests(requests.len());
            found += count(&new);
            requests.extend(new);
            if found < wanted && last_look {
                return Err(Error::failed(explain(check, found, &requests, secrets)));
            } else if found < wanted {
                std::thread::sleep(LOOK_EVERY);
            }
        }
        if check.exact_count().is_some() {
            let requests = self.settled_requests(processes)?;
            if count(&requests) != wanted {
                return Err(Error::failed(explain(check, count(&requests), &requests, secrets)));
            }
        }
        Ok(())
    }
}

fn explain(check: &RequestCheck, found: usize, requests: &[Request], secrets: &Masker) -> String {
    let verdict = match (found, check.exact_count()) {
        (0, _) => "No request matches.".to_owned(),
        (1, wanted) => format!("1 request matches, not {}.", wanted.unwrap_or(1)),
        (_, wanted) => format!("{found} requests match, not {}.", wanted.unwrap_or(1)),
    };
    if requests.is_empty() {
        return format!(
            "{verdict} newb saw none at all.\nRequests to loopback need `http: all`, and a program that ignores proxies needs `base_urls`."
        );
    }
    let line = |request: &Request| {
        let unmet = check.target_only().matches(request, secrets).then(|| check.unmet(request, secrets)).flatten();
        let remark = unmet.map(|fault| format!(", which {fault}")).unwrap_or_default();
        format!("  {}{remark}", text::shorten(&format!("{request:?}"), 200))
    };
    let skipped = requests.len().saturating_sub(REQUESTS_SHOWN);
    let earlier = (skipped > 0).then(|| format!("  {skipped} earlier ones"));
    let lines: Vec<String> = earlier.into_iter().chain(requests[skipped..].iter().map(line)).collect();
    format!("{verdict} The program sent:\n{}", lines.join("\n"))
}
