//! Retries, resuming, proxies and certificates.

use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use crate::checkout::{Checkout, assert_has, wait_until};
use crate::servers::{Request, response, serve, serve_with, socks_proxy};

type Starts = Arc<Mutex<Vec<usize>>>;

/// Pins a server that honours `Range`, and sends at most `piece` bytes of `body` a request.
fn pin_server_that_cuts(checkout: &Checkout, body: Vec<u8>, piece: usize) -> Starts {
    let starts = Starts::default();
    let seen = starts.clone();
    let server = serve_with(move |request, mut stream| {
        let (start, length) = (request.start.unwrap_or_default(), body.len());
        seen.lock().unwrap().push(start);
        let status = match request.start {
            Some(_) => format!("206 Part\r\nContent-Range: bytes {start}-{}/{length}", length - 1),
            None => "200 OK".to_owned(),
        };
        let whole = response(&status, &body[start..]);
        stream.write_all(&whole[..whole.len() - (length - start).saturating_sub(piece)]).unwrap();
    });
    checkout.pin_urls(&[&(server + "/a.tar.xz")]);
    starts
}

#[test]
fn a_download_goes_on_where_it_was_cut_as_long_as_it_gets_further() {
    let mut checkout = Checkout::new();
    let piece = checkout.archive.len() / 3 + 1;
    let starts = pin_server_that_cuts(&checkout, checkout.archive.clone(), piece);
    checkout.set("CARGO_NET_RETRY", "1");
    assert_has(&checkout.builds_right(), "Retrying");
    assert_eq!(*starts.lock().unwrap(), [0, piece, 2 * piece]);
}

#[test]
fn the_next_run_goes_on_where_the_last_gave_up() {
    let checkout = Checkout::new();
    let piece = checkout.archive.len() - 100;
    let starts = pin_server_that_cuts(&checkout, checkout.archive.clone(), piece);
    checkout.build().fails_with(&["cut short"]);
    assert_has(&checkout.run(&["clean"]).ok(), ".partial");
    checkout.builds_right();
    assert_eq!(*starts.lock().unwrap(), [0, piece]);
    assert_eq!(checkout.names_in("cache/downloads").len(), 1);
}

#[test]
fn a_part_that_is_wrong_is_fetched_again() {
    let mut checkout = Checkout::new();
    let piece = checkout.archive.len() - 100;
    let starts = pin_server_that_cuts(&checkout, checkout.archive.clone(), piece);
    checkout.build().fails_with(&["cut short"]);
    checkout
        .write(&format!("cache/downloads/{}", checkout.names_in("cache/downloads")[0]), [7; 200]);
    checkout.set("CARGO_NET_RETRY", "1");
    checkout.builds_right();
    assert_eq!(*starts.lock().unwrap(), [0, 200, 0, piece]);
}

/// Pins a server that gives these statuses in turn, and the archive with each.
fn pin_statuses(checkout: &Checkout, statuses: &'static [&str]) {
    let (mut statuses, archive) = (statuses.iter(), checkout.archive.clone());
    let server = serve_with(move |_, mut stream| {
        stream.write_all(&response(statuses.next().unwrap(), &archive)).ok();
    });
    checkout.pin_urls(&[&(server + "/a.tar.xz")]);
}

#[test]
fn a_passing_error_is_tried_again_and_a_lasting_one_is_not() {
    let mut checkout = Checkout::new();
    checkout.set("CARGO_NET_RETRY", "2");
    pin_statuses(&checkout, &["404 Not Found", "200 OK"]);
    checkout.build().fails_with(&["404"]);
    pin_statuses(&checkout, &["503 Busy", "429 Slow down", "502 Bad Gateway", "200 OK"]);
    checkout.build().fails_with(&["502"]);
    // As many as Cargo allows.
    checkout.set("CARGO_NET_RETRY", "");
    pin_statuses(&checkout, &["503 Busy", "503 Busy", "503 Busy", "200 OK"]);
    checkout.builds_right();
}

#[test]
fn a_server_that_never_answers_is_retried_only_after_the_other_places() {
    let mut checkout = Checkout::new();
    checkout.set("CARGO_NET_RETRY", "1");
    let mute = serve_with(|_, stream| drop(stream)) + "/a.tar.xz";
    let places = |last: &str| checkout.pin_urls(&[&mute, &format!("{last}/b.tar.xz")]);
    places(&serve("404 Not Found", Vec::new()));
    checkout.build().fails_with(&[&format!("b.tar.xz\n    Fetching {mute}\n    Retrying")]);
    places(&serve("200 OK", checkout.archive.clone()));
    assert!(!checkout.builds_right().contains("Retrying"));
}

#[test]
fn the_environment_says_how_long_connecting_may_take() {
    // A TLS handshake is a part of connecting, and nothing answers this one.
    let mute = TcpListener::bind("127.0.0.1:0").unwrap();
    for name in ["THROUGHLINE_HTTP_TIMEOUT", "CARGO_HTTP_TIMEOUT"] {
        let mut checkout = Checkout::new();
        checkout.pin_urls(&[&format!("https://{}/a.tar.xz", mute.local_addr().unwrap())]);
        checkout.set(name, "0.2");
        checkout.build().fails_with(&["silent for 200ms", "THROUGHLINE_HTTP_TIMEOUT"]);
        checkout.set(name, "soon");
        checkout.build().fails_with(&[name, "not a number of seconds"]);
    }
}

#[test]
fn a_proxy_gets_plain_http_without_a_tunnel() {
    let mut checkout = Checkout::new();
    let url = serve("403 Forbidden", Vec::new()) + "/a.tar.xz";
    checkout.pin_urls(&[&url]);
    let archive = checkout.archive.clone();
    let proxy = serve_with(move |Request { method, path, .. }, mut stream| {
        let status = if method == "GET" && *path == url { "200 OK" } else { "405 No tunnels" };
        stream.write_all(&response(status, &archive)).ok();
    });
    checkout.set("http_proxy", proxy);
    checkout.set("no_proxy", "127.0.0.0/8");
    checkout.build().fails_with(&["403"]);
    checkout.set("no_proxy", "");
    checkout.builds_right();
}

#[test]
fn a_socks_proxy_is_used() {
    for (name, scheme) in
        [("all_proxy", "socks"), ("ALL_PROXY", "socks5"), ("CARGO_HTTP_PROXY", "socks5h")]
    {
        let mut checkout = Checkout::new();
        checkout.pin_urls(&[&(serve("403 Forbidden", Vec::new()) + "/a.tar.xz")]);
        checkout.set(name, "gopher://127.0.0.1:1");
        checkout.build().fails_with(&[name, "unknown scheme `gopher`"]);
        checkout.set(name, socks_proxy(scheme, &serve("200 OK", checkout.archive.clone())));
        checkout.builds_right();
    }
}

const TLS_SERVER: &str = "
import http.server, ssl, sys
server = http.server.HTTPServer(('127.0.0.1', 0), http.server.SimpleHTTPRequestHandler)
context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
context.load_cert_chain('server.pem', 'key.pem')
server.socket = context.wrap_socket(server.socket, server_side=True)
print(server.server_port, flush=True)
server.serve_forever()";

#[test]
fn a_certificate_is_checked_against_those_that_the_environment_names() {
    let mut checkout = Checkout::new();
    let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test \
                   -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE \
                   -keyout key.pem -out server.pem";
    assert!(
        checkout.command("openssl").args(request.split(' ')).output().unwrap().status.success()
    );
    let python = duct::cmd!("python3", "-c", TLS_SERVER).dir(checkout.path("")).stderr_null();
    let server = KilledAtTheEnd(python.stdout_path(checkout.path("port")).start().unwrap());
    let port = || fs_err::read_to_string(checkout.path("port")).unwrap().trim().parse::<u16>();
    wait_until("the server listens", || {
        port().is_ok_and(|it| TcpStream::connect(("127.0.0.1", it)).is_ok())
    });
    checkout.pin_urls(&[&format!("https://127.0.0.1:{}/source.tar.xz", port().unwrap())]);

    checkout.build().fails_with(&["certificate"]);
    for name in ["SSL_CERT_FILE", "CURL_CA_BUNDLE", "CARGO_HTTP_CAINFO"] {
        checkout.env.clear();
        checkout.set(name, checkout.path("server.pem"));
        assert_has(&checkout.builds_right(), "Fetching");
        checkout.run(&["clean", "--all"]).ok();
    }
    drop(server);
}

struct KilledAtTheEnd(duct::Handle);

impl Drop for KilledAtTheEnd {
    fn drop(&mut self) {
        self.0.kill().ok();
    }
}
