//! Plain WebSockets, as [`Link`]s.

use std::{
    io::{self, ErrorKind, Read, Write},
    net::{TcpStream, ToSocketAddrs},
    time::Duration,
};

use tungstenite::{Error, Message, WebSocket, protocol::WebSocketConfig};

use super::background::Job;
use crate::platform::link::{Broken, Link};

/// For a connection and its greeting.
pub(super) const PATIENCE: Duration = Duration::from_secs(5);
/// More than this waiting to be sent breaks the link.
const BACKLOG_BYTES: usize = 1 << 20;
const READ_BYTES: usize = 8 << 10;

/// It gives so many bytes for each turn, or an endless run of empty fragments would hold its reader.
pub(super) struct Rationed {
    stream: TcpStream,
    left: usize,
}

impl Read for Rationed {
    fn read(&mut self, to: &mut [u8]) -> io::Result<usize> {
        if self.left == 0 {
            return Err(ErrorKind::WouldBlock.into());
        }
        self.stream.read(to).inspect(|count| self.left = self.left.saturating_sub(*count))
    }
}

impl Write for Rationed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

pub(super) struct Socket {
    socket: WebSocket<Rationed>,
    is_clogged: bool,
}

impl Socket {
    /// `greet` does one side of the handshake. No message over `largest` bytes is taken in.
    pub(super) fn over(
        stream: TcpStream,
        largest: usize,
        greet: impl FnOnce(Rationed, WebSocketConfig) -> Option<WebSocket<Rationed>>,
    ) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.set_write_timeout(Some(PATIENCE))?;
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BYTES)
            .write_buffer_size(0)
            .max_write_buffer_size(BACKLOG_BYTES)
            .max_frame_size(Some(largest))
            .max_message_size(Some(largest));
        let socket = greet(Rationed { stream, left: READ_BYTES }, config);
        let socket =
            socket.ok_or_else(|| io::Error::other("what answers there is no Touchline host"))?;
        socket.get_ref().stream.set_nonblocking(true)?;
        Ok(Self { socket, is_clogged: false })
    }
}

impl Link for Socket {
    fn send(&mut self, message: Vec<u8>) {
        let sent = self.socket.send(Message::binary(message));
        self.is_clogged |= matches!(sent, Err(Error::WriteBufferFull(_)));
    }

    fn receive(&mut self) -> Result<Option<Vec<u8>>, Broken> {
        self.socket.get_mut().left = 8 * READ_BYTES;
        // Whatever is wrong with it, reading will tell.
        _ = self.socket.flush();
        match self.socket.read() {
            _ if self.is_clogged => Err(Broken::Closed),
            Ok(Message::Binary(bytes)) => Ok(Some(bytes.into())),
            Ok(Message::Ping(_) | Message::Pong(_)) => Ok(None),
            Ok(Message::Text(_) | Message::Frame(_)) | Err(Error::Utf8(_)) => Err(Broken::Garbled),
            Err(Error::Io(cause)) if cause.kind() == ErrorKind::WouldBlock => Ok(None),
            Err(Error::Capacity(_)) => Err(Broken::TooLarge),
            Err(Error::Protocol(cause))
                if cause != tungstenite::error::ProtocolError::ResetWithoutClosingHandshake =>
            {
                Err(Broken::Garbled)
            }
            Ok(Message::Close(_)) | Err(_) => Err(Broken::Closed),
        }
    }
}

/// What is sent before the connection is made waits for it.
struct Calling {
    call: Job<io::Result<Socket>>,
    socket: Option<Socket>,
    waiting: Vec<Vec<u8>>,
}

/// `address` is a host's name or number with its port.
pub(crate) fn connect(address: &str, largest: usize) -> Box<dyn Link> {
    let address = address.to_owned();
    let call = Job::start(move || {
        // A host listens on IPv4 unless it is told otherwise.
        let place = address.to_socket_addrs()?.min_by_key(|it| it.is_ipv6());
        let stream = TcpStream::connect_timeout(&place.ok_or(ErrorKind::NotFound)?, PATIENCE)?;
        Socket::over(stream, largest, |stream, config| {
            tungstenite::client::client_with_config(
                format!("ws://{address}/"),
                stream,
                Some(config),
            )
            .ok()
            .map(|it| it.0)
        })
    });
    Box::new(Calling { call, socket: None, waiting: Vec::new() })
}

impl Link for Calling {
    fn send(&mut self, message: Vec<u8>) {
        match &mut self.socket {
            Some(socket) => socket.send(message),
            None => self.waiting.push(message),
        }
    }

    fn receive(&mut self) -> Result<Option<Vec<u8>>, Broken> {
        if let Some(made) = self.call.take() {
            let socket =
                self.socket.insert(made.map_err(|cause| Broken::Unreachable(cause.to_string()))?);
            self.waiting.drain(..).for_each(|message| socket.send(message));
        }
        self.socket.as_mut().map_or(Ok(None), Link::receive)
    }
}
