//! A flow's options for HTTP.

use crate::flow::Builder;
use crate::http::Http;

impl Builder {
    /// Which of the program's HTTP requests are recorded and replayed; [`Http::Remote`] by default.
    pub fn http(mut self, scope: Http) -> Self {
        self.options.traffic.scope = scope;
        self
    }

    /// For a program that ignores proxies. Each pair is a variable and a server's URL; the program
    /// finds in that variable a loopback URL that records and replays the server.
    pub fn base_urls(mut self, pairs: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>) -> Self {
        self.options.traffic.base_urls.extend(pairs.into_iter().map(|(name, url)| (name.into(), url.into())));
        self
    }

    /// Hosts whose traffic, HTTP or not, is always live and never recorded, each as `host`, `host:port` or `*.domain`.
    pub fn http_pass_through(mut self, hosts: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.options.traffic.pass_through.extend(hosts.into_iter().map(Into::into));
        self
    }

    /// What does not count when a request is matched: the name of a query parameter, a body's field
    /// or a header, or the start of a path with `*` for the part that varies, as in `/uploads/*`.
    pub fn http_ignore(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.options.traffic.ignore.extend(names.into_iter().map(Into::into));
        self
    }

    /// Requests that the program may make more or less often than when they were recorded, such as
    /// `GET /jobs/*`. Once their replies have been used, they get the last one again.
    pub fn http_repeat(mut self, requests: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.options.traffic.repeat.extend(requests.into_iter().map(Into::into));
        self
    }
}
