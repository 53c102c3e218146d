use serde_json::Value as Json;

/// JSON as text. `to_string` would do, but its error path brings in Unicode tables.
pub fn written(json: impl Into<Json>) -> String {
    serde_json::to_string(&json.into()).unwrap_or_default()
}
