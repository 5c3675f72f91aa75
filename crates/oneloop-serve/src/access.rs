//! Who is answered.
//!
//! A browser lets any site send requests to this machine. `Origin` names that site, unless it has pointed its own
//! name at this address (DNS rebinding), and then `Host` does.

use std::net::IpAddr;

use hyper::header::{self, HeaderValue};
use hyper::http::uri::Authority;
use hyper::{Request, Uri};

use crate::refusal::Refusal;

const ANY: &str = "*";

pub(crate) struct Access {
    /// The address that the service listens on.
    pub(crate) address: IpAddr,
    /// Each as [`host`] gives it.
    pub(crate) hosts: Vec<String>,
    /// Each as [`origin`] gives it.
    pub(crate) origins: Vec<String>,
}

/// A host's name in lower case, without its port.
pub(crate) fn host(text: &str) -> Result<String, &'static str> {
    let authority = text.parse::<Authority>().ok().filter(|_| !text.contains('@'));
    let name = authority.map(|own| own.host().trim_end_matches('.').to_ascii_lowercase());
    name.filter(|name| name == ANY || !(name.is_empty() || name.contains(ANY)))
        .ok_or("give a name such as routes.example.org, or * for any")
}

/// An origin as a browser writes it.
pub(crate) fn origin(text: &str) -> Result<String, &'static str> {
    let text = text.trim_end_matches('/').to_ascii_lowercase();
    if text == ANY || text == "null" {
        return Ok(text);
    }
    let usual_port = match text.split_once("://") {
        Some((_, rest)) if rest.contains(ANY) || host(rest).is_err() => None,
        Some(("http", _)) => Some(":80"),
        Some(("https", _)) => Some(":443"),
        other => other.map(|_| ""),
    };
    usual_port
        .map(|port| text.strip_suffix(port).unwrap_or(&text).to_owned())
        .ok_or("give a scheme and a host such as https://maps.example.org, or * for any")
}

fn address_in(host: &str) -> Option<IpAddr> {
    host.trim_matches(['[', ']']).parse().ok()
}

fn is_this_machine(host: &str) -> bool {
    host == "localhost"
        || host.ends_with(".localhost")
        || address_in(host).is_some_and(|address| address.is_loopback())
}

fn lists(list: &[String], name: &str) -> bool {
    list.iter().any(|listed| listed == name || listed == ANY)
}

fn text_of(value: &HeaderValue) -> &str {
    value.to_str().unwrap_or_default()
}

impl Access {
    pub(crate) fn check<B>(&self, request: &Request<B>) -> Result<(), Refusal> {
        let all = |name| request.headers().get_all(name).iter().map(text_of);
        let mut hosts = all(header::HOST).chain(request.uri().authority().map(Authority::as_str));
        if let Some(name) = hosts.find(|name| !self.answers_to(name)) {
            return Err(Refusal::forbidden(format!(
                "the service does not answer to the host `{name}`; start it with --allow-host NAME"
            )));
        }
        let first = |name| request.headers().get(name).map(text_of);
        if let Some(page) = all(header::ORIGIN).find(|page| !self.answers(page, first("host"))) {
            return Err(Refusal::forbidden(format!(
                "the service does not answer pages from `{page}`; start it with --allow-origin ORIGIN"
            )));
        }
        // An image or a script is fetched with no `Origin`. Its page cannot read the reply, but can time it.
        if first("sec-fetch-site") == Some("cross-site")
            && first("sec-fetch-mode") == Some("no-cors")
        {
            return Err(Refusal::forbidden("a page of another site has to ask with CORS"));
        }
        Ok(())
    }

    /// Any port will do, since tunnels and containers change it.
    fn answers_to(&self, authority: &str) -> bool {
        let Ok(name) = host(authority) else { return false };
        // An address cannot be rebound, and 0.0.0.0 listens on whichever leads here.
        let is_everywhere = self.address.is_unspecified();
        address_in(&name).is_some_and(|address| is_everywhere || address == self.address)
            || (is_everywhere || self.address.is_loopback()) && is_this_machine(&name)
            || lists(&self.hosts, &name)
    }

    /// The service's own page comes from `own_host`.
    fn answers(&self, page: &str, own_host: Option<&str>) -> bool {
        let is_near = |authority: &Authority| {
            own_host.is_some_and(|own| authority == own)
                || host(authority.as_str()).is_ok_and(|name| is_this_machine(&name))
        };
        page.parse::<Uri>().is_ok_and(|uri| uri.authority().is_some_and(is_near))
            || lists(&self.origins, page)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(address: &str, headers: &[(&str, &str)]) -> bool {
        let access = Access {
            address: address.parse().unwrap(),
            hosts: vec![host("Routes.example:8080").unwrap()],
            origins: vec![origin("HTTPS://Maps.example:443/").unwrap()],
        };
        let request = headers.iter().fold(Request::get("/"), |own, h| own.header(h.0, h.1));
        access.check(&request.body(()).unwrap()).is_ok()
    }

    #[test]
    fn a_host_is_the_bound_address_or_a_name_that_was_allowed() {
        for (address, name, expected) in [
            ("127.0.0.1", "127.0.0.1:5000", true),
            ("127.0.0.1", "LocalHost.:9", true),
            ("127.0.0.1", "[::1]:5000", true),
            ("127.0.0.1", "routes.example", true),
            ("127.0.0.1", "192.0.2.7", false),
            ("127.0.0.1", "localhost.example", false),
            ("127.0.0.1", "127.0.0.1.example", false),
            ("127.0.0.1", "other.example@localhost", false),
            ("127.0.0.1", "*", false),
            ("127.0.0.1", "", false),
            ("192.0.2.7", "192.0.2.7:5000", true),
            ("192.0.2.7", "192.0.2.8:5000", false),
            ("0.0.0.0", "192.0.2.7:5000", true),
            ("0.0.0.0", "localhost:5000", true),
            ("0.0.0.0", "other.example", false),
        ] {
            assert_eq!(passes(address, &[("host", name)]), expected, "{name} at {address}");
        }
    }

    #[test]
    fn a_page_is_on_this_machine_or_the_services_own_or_was_allowed() {
        for (page, expected) in [
            ("http://localhost:8000", true),
            ("https://[::1]", true),
            ("http://routes.example:5000", true),
            ("https://maps.example", true),
            ("http://maps.example", false),
            ("https://maps.example:8443", false),
            ("http://routes.example:5001", false),
            ("http://localhost.example", false),
            ("null", false),
        ] {
            let headers = [("host", "routes.example:5000"), ("origin", page)];
            assert_eq!(passes("127.0.0.1", &headers), expected, "{page}");
        }
        let from_afar =
            |mode| passes("::1", &[("sec-fetch-site", "cross-site"), ("sec-fetch-mode", mode)]);
        assert!(from_afar("navigate") && !from_afar("no-cors"));
    }

    #[test]
    fn a_flag_that_could_never_match_is_refused() {
        for text in ["maps.example", "https://maps.example/app", "https://*.example", ""] {
            assert!(origin(text).is_err(), "{text}");
        }
        for text in ["https://routes.example", "*.example", ""] {
            assert!(host(text).is_err(), "{text}");
        }
    }
}
