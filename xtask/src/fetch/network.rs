//! What the environment says about the network, in the variables that Cargo and curl read.

use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use reqwest::blocking::Client;
use reqwest::{Certificate, NoProxy, Proxy};

/// Both are Cargo's defaults.
const TIMEOUT_SECONDS: f64 = 30.0;
const RETRIES: u32 = 3;

const PROXY_SCHEMES: [&str; 6] = ["http", "https", "socks4", "socks4a", "socks5", "socks5h"];

pub struct Patience {
    /// For connecting, and for each silence after that.
    pub timeout: Duration,
    pub retries: u32,
}

impl Patience {
    pub fn of_environment() -> Result<Self> {
        let names = ["THROUGHLINE_HTTP_TIMEOUT", "CARGO_HTTP_TIMEOUT", "HTTP_TIMEOUT"];
        let is_time = |seconds: &f64| *seconds > 0.0 && *seconds <= f64::from(u32::MAX);
        let seconds = number(&names, "seconds", is_time)?.unwrap_or(TIMEOUT_SECONDS);
        let retries = number(&["CARGO_NET_RETRY"], "retries", |_| true)?.unwrap_or(RETRIES);
        Ok(Self { timeout: Duration::from_secs_f64(seconds), retries })
    }
}

pub fn client(timeout: Duration) -> Result<Client> {
    // It fails only if it is installed already.
    #[expect(deprecated, reason = "the other provider adds minutes to the first `cargo xtask`")]
    rustls::crypto::ring::default_provider().install_default().ok();
    let agent = concat!("throughline/", env!("CARGO_PKG_VERSION"));
    let mut client = Client::builder().user_agent(agent).timeout(timeout).no_proxy();
    for proxy in proxies()? {
        client = client.proxy(proxy);
    }
    if let Some((name, file)) = first_set(&["CARGO_HTTP_CAINFO", "CURL_CA_BUNDLE"]) {
        let read = || anyhow::Ok(Certificate::from_pem_bundle(&fs_err::read(file)?)?);
        client = client.tls_certs_only(read().with_context(|| format!("cannot use {name}"))?);
    }
    Ok(client.build()?)
}

/// In curl's order. reqwest's own reading has another, and goes around a `socks://` proxy.
fn proxies() -> Result<Vec<Proxy>> {
    type Make = fn(String) -> reqwest::Result<Proxy>;
    let variables: [(&[&str], Make); 4] = [
        (&["CARGO_HTTP_PROXY"], Proxy::all),
        (&["https_proxy", "HTTPS_PROXY"], Proxy::https),
        (&["http_proxy", "HTTP_PROXY"], Proxy::http),
        (&["all_proxy", "ALL_PROXY"], Proxy::all),
    ];
    let exempt = first_set(&["no_proxy", "NO_PROXY"]);
    let exempt = exempt.and_then(|(_, hosts)| NoProxy::from_string(&hosts));
    let mut proxies = Vec::new();
    for (names, make) in variables {
        let Some((name, address)) = first_set(names) else { continue };
        let (scheme, rest) = address.split_once("://").unwrap_or(("http", &address));
        let scheme = if scheme == "socks" { "socks4" } else { scheme };
        ensure!(PROXY_SCHEMES.contains(&scheme), "{name} has the unknown scheme `{scheme}`");
        // The error would show the address, and so its password.
        let proxy = make(format!("{scheme}://{rest}")).map_err(|_| anyhow!("{name} is no URL"))?;
        proxies.push(proxy.no_proxy(exempt.clone()));
    }
    Ok(proxies)
}

fn first_set(names: &[&'static str]) -> Option<(&'static str, String)> {
    let mut values = names.iter().filter_map(|name| Some((*name, std::env::var(name).ok()?)));
    values.find(|(_, value)| !value.is_empty())
}

fn number<T: FromStr>(
    names: &[&'static str],
    unit: &str,
    is_valid: impl Fn(&T) -> bool,
) -> Result<Option<T>> {
    let parse = |(name, text): (&str, String)| {
        let value = text.trim().parse().ok().filter(is_valid);
        value.ok_or_else(|| anyhow!("{name} is `{text}`, not a number of {unit}"))
    };
    first_set(names).map(parse).transpose()
}
