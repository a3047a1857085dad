//! A port on which guests connect, and from which a browser can fetch the program.

use std::{
    fs::File,
    io::{self, Read, Write},
    net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, TcpStream},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use super::{
    background::Job,
    sockets::{PATIENCE, Socket},
    storage,
};
use crate::platform::{clock::Stopwatch, link::Link};

/// Connections that are still greeting or fetching a file: in all, and from one address.
const MOST_BUSY: [usize; 2] = [64, 8];
const LONGEST_REQUEST_BYTES: usize = 8 << 10;
const LONGEST_FETCH: Duration = Duration::from_secs(300);

pub(crate) struct Listener {
    port: TcpListener,
    /// The folder of the browser's build.
    web: Option<PathBuf>,
    largest: usize,
    busy: Vec<(IpAddr, Job<io::Result<Option<Socket>>>)>,
}

/// This computer's addresses on private networks, and last the one that only it can reach.
pub(crate) fn own_addresses() -> Vec<IpAddr> {
    let all = if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(|it| it.ip());
    let mut private =
        Vec::from_iter(all.filter(|it| matches!(it, IpAddr::V4(it) if it.is_private())));
    // A home's or a club's network is 192.168 more often than a virtual machine's is.
    private.sort_by_key(|it| !matches!(it, IpAddr::V4(it) if it.octets()[0] == 192));
    private.push(Ipv4Addr::LOCALHOST.into());
    private
}

/// The path that is asked for, whether a WebSocket is, and the request's length. It is left unread.
fn request(stream: &TcpStream) -> io::Result<(String, bool, usize)> {
    let (mut bytes, waited) = (vec![0; LONGEST_REQUEST_BYTES], Stopwatch::start());
    while waited.elapsed() < PATIENCE {
        let (count, mut headers) = (stream.peek(&mut bytes)?, [httparse::EMPTY_HEADER; 64]);
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&bytes[..count]).map_err(io::Error::other)? {
            httparse::Status::Complete(length) => {
                let upgrades =
                    request.headers.iter().any(|it| it.name.eq_ignore_ascii_case("upgrade"));
                return Ok((request.path.unwrap_or_default().to_owned(), upgrades, length));
            }
            _ if count == 0 || count == LONGEST_REQUEST_BYTES => break,
            _ => thread::sleep(Duration::from_millis(20)),
        }
    }
    Err(io::ErrorKind::InvalidData.into())
}

/// Only a file that lies directly in the folder, and is of a kind that the build has.
fn served(web: &Path, name: &str) -> Option<(File, &'static str)> {
    let files = storage::list(web).ok()?;
    let path = files.iter().find(|it| it.file_name() == Some(name.as_ref()) && !it.is_symlink())?;
    let kind = match path.extension()?.to_str()? {
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript",
        "gz" => "application/gzip",
        _ => return None,
    };
    Some((File::open(path).ok()?, kind))
}

fn answer(mut stream: TcpStream, path: &str, web: Option<&Path>) -> io::Result<()> {
    let head = |status: &str, rest: String| {
        format!("HTTP/1.1 {status}\r\nConnection: close\r\n{rest}\r\n\r\n")
    };
    let name = path.split('?').next().unwrap_or_default().trim_start_matches('/');
    let Some((mut file, kind)) = web.and_then(|web| served(web, name)) else {
        let reply = match web {
            Some(_) if name.is_empty() => head("302 Found", "Location: index.html?join".into()),
            Some(_) => head("404 Not Found", "Content-Length: 0".into()),
            None => {
                head("404 Not Found", "Content-Type: text/plain".into())
                    + "This Touchline host has no pages for a browser. Join it from Touchline, under Together."
            }
        };
        return stream.write_all(reply.as_bytes());
    };
    let rest = format!("Content-Type: {kind}\r\nContent-Length: {}", file.metadata()?.len());
    stream.write_all(head("200 OK", rest).as_bytes())?;
    let taken = Stopwatch::start();
    while taken.elapsed() < LONGEST_FETCH
        && io::copy(&mut (&mut file).take(64 << 10), &mut stream)? > 0
    {}
    Ok(())
}

fn receive(
    mut stream: TcpStream,
    web: Option<PathBuf>,
    largest: usize,
) -> io::Result<Option<Socket>> {
    stream.set_nonblocking(false)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let (path, upgrades, length) = request(&stream)?;
    if upgrades {
        let greet = |stream, config| tungstenite::accept_with_config(stream, Some(config)).ok();
        return Socket::over(stream, largest, greet).map(Some);
    }
    stream.read_exact(&mut vec![0; length])?;
    answer(stream, &path, web.as_deref()).map(|()| None)
}

impl Listener {
    /// No guest's message over `largest` bytes is taken in.
    pub(crate) fn open(
        address: SocketAddr,
        web: Option<PathBuf>,
        largest: usize,
    ) -> io::Result<Self> {
        let port = TcpListener::bind(address)?;
        port.set_nonblocking(true)?;
        Ok(Self { port, web, largest, busy: Vec::new() })
    }

    pub(crate) fn address(&self) -> io::Result<SocketAddr> {
        self.port.local_addr()
    }

    /// The links that have been made since it was last asked, each with where it comes from.
    pub(crate) fn arrivals(&mut self) -> Vec<(IpAddr, Box<dyn Link>)> {
        for (stream, from) in (0..MOST_BUSY[1]).map_while(|_| self.port.accept().ok()) {
            let his = self.busy.iter().filter(|it| it.0 == from.ip()).count();
            if self.busy.len() < MOST_BUSY[0] && his < MOST_BUSY[1] {
                let (web, largest) = (self.web.clone(), self.largest);
                self.busy.push((from.ip(), Job::start(move || receive(stream, web, largest))));
            }
        }
        let made = self.busy.iter_mut().filter_map(|(from, job)| Some((*from, job.take()?.ok()??)));
        let made = made.map(|(from, socket)| (from, Box::new(socket) as Box<dyn Link>)).collect();
        self.busy.retain(|it| it.1.is_busy());
        made
    }
}
