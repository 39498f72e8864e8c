//! Where a host listens, as people write it.

use std::fmt::{self, Display, Formatter};
use std::io;
use std::net::{IpAddr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::str::FromStr;

use crate::support::text::quoted;

/// No other program is known to use it, and no system hands it out to outgoing connections.
pub const USUAL_PORT: u16 = 26635;
const LONGEST_NAME: usize = 253;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    /// A name, IPv4 or IPv6. Empty for every interface of this machine.
    pub host: String,
    pub port: u16,
}

impl Default for Address {
    fn default() -> Address {
        Address { host: String::new(), port: USUAL_PORT }
    }
}

impl Address {
    /// As [`FromStr`], and the host must be there.
    pub fn of_host(text: &str) -> Result<Address, String> {
        let address: Address = text.parse()?;
        if address.host.is_empty() {
            return Err("give the address that your friend's screen shows, such as 192.168.1.7".to_owned());
        }
        Ok(address)
    }

    pub(super) fn resolve(&self) -> io::Result<Vec<SocketAddr>> {
        Ok(self.to_string().to_socket_addrs()?.collect())
    }
}

/// `HOST`, `HOST:PORT`, `:PORT` or `PORT`. IPv6 needs its brackets only before a port.
impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Address, String> {
        let (host, port) = match text.rsplit_once(':') {
            _ if text.parse::<Ipv6Addr>().is_ok() || text.ends_with(']') => (text, None),
            Some((host, port)) => (host, Some(port)),
            None if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) => ("", Some(text)),
            None => (text, None),
        };
        let host = host.trim_start_matches('[').trim_end_matches(']');
        let is_of_a_host = |glyph: char| glyph.is_ascii_alphanumeric() || ".-_:%".contains(glyph);
        if host.len() > LONGEST_NAME || !host.chars().all(is_of_a_host) {
            return Err(format!("{} is not the name or the address of a machine", quoted(host)));
        }
        let port = match port {
            Some(port) => port.parse().map_err(|_| format!("a port is 0 to 65535, not {}", quoted(port)))?,
            None => USUAL_PORT,
        };
        Ok(Address { host: host.to_owned(), port })
    }
}

impl Display for Address {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Address { host, port } = self;
        if host.contains(':') { write!(out, "[{host}]:{port}") } else { write!(out, "{host}:{port}") }
    }
}

/// Where others may reach a socket of this machine, the likeliest first. Never empty.
pub fn ways_to(bound: SocketAddr, interfaces: impl IntoIterator<Item = IpAddr>) -> Vec<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return vec![bound];
    }
    let mut own = Vec::from_iter(interfaces);
    own.retain(|ip| match ip {
        IpAddr::V4(ip) => !ip.is_link_local() && !ip.is_loopback(),
        IpAddr::V6(ip) => bound.is_ipv6() && !ip.is_unicast_link_local() && !ip.is_loopback(),
    });
    // Homes use 192.168 and offices 10, while 172 is mostly a bridge to containers.
    own.sort_by_key(|ip| match ip {
        IpAddr::V4(ip) => [192, 10, 172].iter().position(|&first| first == ip.octets()[0]).unwrap_or(3),
        IpAddr::V6(_) => 4,
    });
    if own.is_empty() {
        own.push(IpAddr::from([127, 0, 0, 1]));
    }
    own.into_iter().map(|ip| SocketAddr::new(ip, bound.port())).collect()
}
