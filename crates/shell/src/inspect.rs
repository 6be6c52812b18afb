//! `--inspect` and its kin, which are spelled and answer as Node's do.

use colobus::{Error, InspectorServer, Result, Runtime};

use crate::report;

const USUAL_HOST: &str = "127.0.0.1";
const USUAL_PORT: u16 = 9229;

#[derive(Clone, clap::Args)]
#[group(id = "inspection", multiple = false, conflicts_with = "snapshot_out")]
pub struct Inspection {
    /// Let Chrome or an editor attach a debugger [default: 127.0.0.1:9229]
    #[arg(long, value_name = "[HOST:]PORT", num_args = 0..=1, require_equals = true, default_missing_value = "")]
    #[arg(value_parser = address)]
    inspect: Option<Address>,
    /// The same, but wait for one, and pause at the first statement
    #[arg(long, value_name = "[HOST:]PORT", num_args = 0..=1, require_equals = true, default_missing_value = "")]
    #[arg(value_parser = address)]
    inspect_brk: Option<Address>,
    /// The same, but only wait
    #[arg(long, value_name = "[HOST:]PORT", num_args = 0..=1, require_equals = true, default_missing_value = "")]
    #[arg(value_parser = address)]
    inspect_wait: Option<Address>,
}

#[derive(Clone)]
struct Address {
    host: String,
    port: u16,
}

/// A port, a host, both or neither. An IPv6 address is in brackets.
fn address(text: &str) -> Result<Address, &'static str> {
    let (host, port) = match text.rsplit_once(':').filter(|(_, port)| !port.ends_with(']')) {
        Some(parts) => parts,
        None if text.bytes().all(|byte| byte.is_ascii_digit()) => ("", text),
        None => (text, ""),
    };
    let port =
        if port.is_empty() { USUAL_PORT } else { port.parse().map_err(|_| "expected a port below 65536")? };
    let host = if host.is_empty() { USUAL_HOST } else { host.trim_start_matches('[').trim_end_matches(']') };
    Ok(Address { host: host.into(), port })
}

impl Inspection {
    fn address(&self) -> Option<&Address> {
        self.inspect.as_ref().or(self.inspect_brk.as_ref()).or(self.inspect_wait.as_ref())
    }

    pub fn is_wanted(&self) -> bool {
        self.address().is_some()
    }

    /// Starts the server, if one is wanted, and waits for a debugger, if that is.
    pub fn start(&self, runtime: &Runtime, title: &str) -> Result<Option<InspectorServer>> {
        let Some(Address { host, port }) = self.address() else { return Ok(None) };
        let server = runtime.inspector()?.listen_as((host.as_str(), *port), title);
        let server =
            server.map_err(|error| Error::new(format!("cannot listen on {host}:{port}: {error}")))?;
        report::complain(format_args!("Debugger listening on {}", server.url()));
        report::complain("For help, open chrome://inspect, or attach an editor as to Node.");
        if !server.address().ip().is_loopback() {
            report::complain("Whoever can reach that address can run any code as you.");
        }
        if self.inspect.is_none() {
            runtime.wait_for_debugger(self.inspect_brk.is_some())?;
        }
        Ok(Some(server))
    }

    /// A debugger may still want to look at what the program left.
    pub fn finish(&self, runtime: &Runtime) -> Result<()> {
        if !self.is_wanted() {
            return Ok(());
        }
        runtime.serve_debugger()?;
        if runtime.has_debugger() {
            report::complain("Waiting for the debugger to disconnect...");
            runtime.wait_for_detach()?;
        }
        Ok(())
    }
}
