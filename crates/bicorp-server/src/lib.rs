//! Opens a project in a browser, on the loopback only.
//!
//! This crate speaks HTTP and nothing else: the page and every answer come from `bicorp`'s `report`. `guard` decides
//! who may ask, `routes` what they asked for, and `reply` gives every response the same protective headers.

#![doc(hidden)]

mod guard;
mod reply;
mod routes;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::thread;

use tiny_http::Request;

use crate::guard::Guard;
use crate::reply::Reply;
use crate::routes::Routes;

pub struct Server {
    http: tiny_http::Server,
    guard: Guard,
    routes: Routes,
}

impl Server {
    /// Listens for requests about the project in a folder. Port 0 is any that is free.
    ///
    /// # Errors
    /// If the port cannot be had.
    pub fn bind(folder: &Path, port: u16) -> io::Result<Server> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        // tiny_http writes a head and a body apart, and Nagle's algorithm would hold the body back for 40 ms. Only a
        // stream offers the option against that, but connections inherit it from their listener.
        #[cfg(unix)]
        std::net::TcpStream::from(std::os::fd::OwnedFd::from(listener.try_clone()?)).set_nodelay(true)?;
        Ok(Server {
            guard: Guard::new(listener.local_addr()?.port())?,
            routes: Routes::new(folder)?,
            http: tiny_http::Server::from_listener(listener, None).map_err(io::Error::other)?,
        })
    }

    /// The page's address. Whoever has it can read and change the project.
    pub fn url(&self) -> String {
        self.guard.url()
    }

    /// Answers requests until the process ends. Each has a thread, so that a slow one keeps no other waiting.
    ///
    /// # Errors
    /// If the system accepts no more connections, or starts no more threads.
    pub fn run(&self) -> io::Result<()> {
        thread::scope(|scope| {
            loop {
                let request = self.http.recv()?;
                thread::Builder::new().spawn_scoped(scope, || self.respond(request))?;
            }
        })
    }

    fn respond(&self, mut request: Request) {
        let reply = match self.guard.admit(&request) {
            Ok(address) => catch_unwind(AssertUnwindSafe(|| self.routes.answer(&address, &mut request)))
                .unwrap_or_else(|_| {
                    Reply::error(500, "bicorp failed on this request; its terminal says why")
                }),
            Err(reason) => Reply::error(403, reason),
        };
        // A tab that was closed meanwhile needs no answer.
        _ = request.respond(reply.into_response());
    }
}
