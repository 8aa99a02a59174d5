//! `serve`, as its page and other programs meet it. `client` starts one and talks to it.

mod bitext;
mod client;
mod decisions;
mod exports;
mod guards;
mod together;
mod views;
