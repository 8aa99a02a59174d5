//! Who is answered, and what becomes of requests that make no sense.

use serde_json::json;

use super::client::{Served, example, on_terms};
use crate::support::TestDir;

#[test]
fn only_the_holder_of_the_token_is_answered_and_only_under_the_servers_own_name() {
    let (dir, served) = example();
    let (host, token, port) = (&served.host, &served.token, served.host.split_once(':').unwrap().1);
    assert!(host.starts_with("127.0.0.1:") && token.len() == 32 && *token != Served::start(&dir).token);
    let get = |path: &str, headers: &[String]| served.send(&format!("GET {path}"), headers, b"").unwrap();
    let (own, path) = (format!("Host: {host}"), format!("/{token}/api/counts"));

    for wrong in ["", "api", &token[1..], &format!("{token}0"), &"0".repeat(32)] {
        get(&format!("/{wrong}/api/counts"), std::slice::from_ref(&own)).fails(403, "whole address");
    }
    for name in [format!("example.org:{port}"), format!("localhost.example.org:{port}"), "127.0.0.1".into()] {
        get(&path, &[format!("Host: {name}")]).fails(403, "only to 127.0.0.1");
    }
    get(&path, &[]).fails(403, "only to 127.0.0.1");
    get(&path, &[format!("Host: localhost:{port}"), format!("Origin: http://localhost:{port}")]).json(200);

    let body = json!({"decisions": [on_terms("sun", "soleil", "accept")]}).to_string();
    let post = |at: usize, header: &str| {
        let mut headers = served.page_headers(body.len());
        headers[at] = header.to_owned();
        served.send(&format!("POST /{token}/api/decide"), &headers, body.as_bytes()).unwrap()
    };
    for origin in ["http://example.org", "null", "http://127.0.0.1", &format!("https://{host}")] {
        get(&path, &[own.clone(), format!("Origin: {origin}")]).fails(403, "its own page");
        post(1, &format!("Origin: {origin}")).fails(403, "its own page");
    }
    post(2, "Content-Type: text/plain").fails(415, "application/json");
    assert_eq!(served.total("history"), 0);
}

#[test]
fn the_page_may_run_only_its_own_script_and_tells_nobody_its_address() {
    let (_dir, served) = example();
    let page = served.fetch("");
    let policy = page.header("Content-Security-Policy").unwrap();
    let nonce = policy.split_once("script-src 'nonce-").unwrap().1.split_once('\'').unwrap().0;
    assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe") && nonce != served.token);
    for tag in ["<style", "<script type=\"module\""] {
        assert!(page.text().contains(&format!("{tag} nonce=\"{nonce}\">")), "{tag}");
    }
    for response in
        [page, served.fetch("api/map"), served.fetch("api/export?list=terms"), served.fetch("none")]
    {
        assert!(response.header("Content-Security-Policy").unwrap().contains("frame-ancestors 'none'"));
        let headers =
            ["Referrer-Policy", "X-Content-Type-Options", "Cache-Control", "Access-Control-Allow-Origin"];
        assert_eq!(
            headers.map(|name| response.header(name)),
            [Some("same-origin"), Some("nosniff"), Some("no-store"), None]
        );
    }
    let bare =
        served.send(&format!("GET /{}", served.token), &[format!("Host: {}", served.host)], b"").unwrap();
    assert_eq!((bare.status, bare.header("Location")), (307, Some(&*format!("/{}/", served.token))));
}

#[test]
fn a_request_that_makes_no_sense_is_told_why_and_changes_nothing() {
    let (_dir, served) = example();
    for (address, status, cause) in [
        ("project.sqlite", 404, "nothing at this address"),
        ("api/decide", 404, "no view `decide`"),
        ("api/documents?limit=1001", 400, "at most 1000"),
        ("api/documents?offset=-1", 400, "a whole number"),
        ("api/documents?side=left", 400, "source or target"),
        ("api/documents?q=%FF", 400, "UTF-8"),
        ("api/terms?sort=length", 400, "one of rank, surest"),
        ("api/sentences?precision=100", 400, "from 50 to 99"),
        ("api/document?id=en-01", 400, "needs a `side`"),
        ("api/document?side=target&id=en-01", 404, "no document `en-01`"),
        ("api/document?key=9999", 404, "no longer"),
        ("api/document-pair?source=en-01&target=none", 404, "not among"),
        ("api/search", 400, "`q` is missing"),
        ("api/export?list=terms&format=tmx", 400, "one of tbx, tbx3"),
        ("api/export?format=csv", 400, "`list` is missing"),
    ] {
        served.fetch(address).fails(status, cause);
    }
    assert_eq!(served.rows("documents?offset=4000000000").len() + served.total("documents?q=%27%25_%22"), 0);

    let decisions = |last| json!({"decisions": [on_terms("sun", "soleil", "accept"), last]}).to_string();
    for (route, body, status, cause) in [
        ("summary", "{}".into(), 404, "no change `summary`"),
        ("decide", "{".into(), 400, "cannot be read"),
        ("decide", r#"{"decisions": []}"#.into(), 400, "no decision"),
        ("decide", decisions(on_terms("a", "b", "perhaps")), 400, "perhaps"),
        ("decide", decisions(json!({"kind": "term", "source": "a", "target": "b"})), 400, "verdict"),
        ("decide", decisions(on_terms(" ", "", "accept")), 400, "empty"),
        ("decide", " ".repeat(5 << 20), 413, "4 MB"),
        ("undo", "{}".into(), 409, "nothing to undo"),
        ("undo", r#"{"change": 7}"#.into(), 409, "history"),
    ] {
        served.try_post(route, body).unwrap().fails(status, cause);
    }
    let delete = format!("DELETE /{}/api/decisions", served.token);
    served.send(&delete, &served.page_headers(0), b"").unwrap().fails(405, "GET or POST");
    assert_eq!(served.total("history"), 0);
}

#[test]
fn it_says_why_it_cannot_start() {
    TestDir::new().fails("serve . --no-open", 1, "holds no results");
    let (dir, served) = example();
    dir.fails(
        &format!("serve results --no-open --port {}", served.host.split_once(':').unwrap().1),
        1,
        "another with --port",
    );
}
