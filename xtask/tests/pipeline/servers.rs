//! HTTP servers and proxies on the loopback address. Each function returns its server's URL.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};

pub struct Request {
    pub method: String,
    /// The whole URL, if it is for a proxy.
    pub path: String,
    /// Where its `Range` starts.
    pub start: Option<usize>,
}

impl Request {
    fn read(stream: impl Read) -> Option<Self> {
        let lines = BufReader::new(stream).lines().map_while(Result::ok);
        let head = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
        let mut words = head.first()?.split(' ').map(str::to_owned);
        let start = head.iter().find_map(|line| Some(line.split_once("ange: bytes=")?.1));
        let start = start.map(|range| range.trim_end_matches('-').parse().unwrap());
        Some(Self { method: words.next()?, path: words.next()?, start })
    }
}

pub fn response(status: &str, body: &[u8]) -> Vec<u8> {
    let head =
        format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len());
    [head.as_bytes(), body].concat()
}

fn listen(scheme: &str, accept: impl FnMut(TcpStream) + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("{scheme}://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || listener.incoming().flatten().for_each(accept));
    url
}

/// Answers every request with `status` and `body`.
pub fn serve(status: &'static str, body: Vec<u8>) -> String {
    serve_with(move |_, mut stream| drop(stream.write_all(&response(status, &body))))
}

pub fn serve_with(mut answer: impl FnMut(&Request, TcpStream) + Send + 'static) -> String {
    listen("http", move |stream| {
        if let Some(request) = Request::read(&stream) {
            answer(&request, stream);
        }
    })
}

/// A SOCKS proxy that leads every connection to `server`, whichever address it is asked for.
pub fn socks_proxy(scheme: &str, server: &str) -> String {
    let server = server.trim_start_matches("http://").to_owned();
    let (version, answers): (u8, &[&[u8]]) = match scheme {
        "socks" => (4, &[&[0, 90, 0, 0, 0, 0, 0, 0]]),
        _ => (5, &[&[5, 0], &[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]]),
    };
    listen(scheme, move |mut client| {
        // The client waits for each answer, so that a read gets one message.
        for answer in answers {
            let mut message = [0; 512];
            assert!(client.read(&mut message).unwrap() > 0 && message[0] == version);
            client.write_all(answer).unwrap();
        }
        let server = TcpStream::connect(&server).unwrap();
        std::thread::scope(|scope| {
            scope.spawn(|| io::copy(&mut &client, &mut &server));
            io::copy(&mut &server, &mut &client).ok();
        });
    })
}
