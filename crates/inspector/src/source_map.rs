//! Giving a client a script's source map, which the client applies itself.

use colobus_bytecode::{Source, resolve_url};
use colobus_vm::SourceMaps;
use serde_json::Value as Json;

/// A client reads a file's map from the disk. One that only the host's loader has is sent whole.
pub fn url_for_client(source: &Source, maps: Option<&SourceMaps>) -> String {
    let Some(url) = source.source_map_url() else { return String::new() };
    if url.starts_with("data:")
        || source.maker().is_some()
        || crate::scripts::url_of(source).starts_with("file:")
    {
        return url.into();
    }
    maps.and_then(|maps| inlined(maps, &resolve_url(&url, source.name()))).unwrap_or(url.into())
}

fn inlined(maps: &SourceMaps, name: &str) -> Option<String> {
    let mut map: Json = maps.read(name)?.parse().ok()?;
    if let Some(sources) = map.get("sources").and_then(Json::as_array) {
        let root = map["sourceRoot"].as_str().filter(|root| !root.is_empty());
        let root = root.map_or(String::new(), |root| format!("{}/", root.trim_end_matches('/')));
        let text_of = |(index, file): (usize, &Json)| match map["sourcesContent"][index].as_str() {
            Some(text) => Some(text.to_string()),
            None => maps.read(&resolve_url(&format!("{root}{}", file.as_str()?), name)),
        };
        map["sourcesContent"] = sources.iter().enumerate().map(text_of).collect::<Vec<_>>().into();
    }
    Some(format!("data:application/json;base64,{}", data_encoding::BASE64.encode(map.to_string().as_bytes())))
}
