//! Edits to one value of a JSON document. Edits to its bytes seldom get past the parser.

use astroludo_engine::Rng;
use serde_json::Value;

const EDGES: [i64; 12] = [0, 1, -1, 5, 20, 127, 128, 255, 256, 32_767, -32_768, 65_535];

/// A libFuzzer mutator. One time in four, and for what is not JSON, it leaves the work to libFuzzer.
pub fn mutate_json(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let rng = &mut Rng::at(seed.into(), 0);
    if let Ok(mut document) = serde_json::from_slice::<Value>(&data[..size])
        && rng.below(4) != 0
    {
        edit(&mut document, rng);
        let text = document.to_string();
        if text.len() <= max_size {
            data[..text.len()].copy_from_slice(text.as_bytes());
            return text.len();
        }
    }
    libfuzzer_sys::fuzzer_mutate(data, size, max_size)
}

fn edit(document: &mut Value, rng: &mut Rng) {
    let mut below = |bound: usize| rng.below(bound as u32) as usize;
    let mut paths = Vec::new();
    list_paths(document, String::new(), &mut paths);
    // Half the time among the shallow values, which the long lists would otherwise crowd out.
    if below(2) == 0 {
        paths.retain(|path| path.matches('/').count() <= 2);
    }
    let path = &paths[below(paths.len())];
    let shape = |path: &str| path.replace(|it: char| it.is_ascii_digit(), "");
    let (wanted, is_any) = (shape(path), below(4) == 0);
    let peers: Vec<_> = paths.iter().filter(|it| is_any || shape(it) == wanted).collect();
    let peer = document.pointer(peers[below(peers.len())]).cloned().unwrap_or_default();
    let Some(target) = document.pointer_mut(path) else { return };
    match (target, below(4)) {
        (Value::Bool(flag), 1..) => *flag = !*flag,
        (target @ (Value::Number(_) | Value::Null), 1) => {
            *target = EDGES[below(EDGES.len())].into()
        }
        (target @ (Value::Number(_) | Value::Null), 2..) => {
            *target = target.as_i64().unwrap_or(0).wrapping_add(below(5) as i64 - 2).into();
        }
        (Value::Array(items), choice @ 1..) if !items.is_empty() => {
            let (from, to) = (below(items.len()), below(items.len()));
            match choice {
                1 => drop(items.remove(from)),
                2 => items.insert(to, items[from].clone()),
                _ => items.truncate(to),
            }
        }
        (Value::Object(keys), 1) if !keys.is_empty() => {
            let (doomed, mut places) = (below(keys.len()), 0..);
            keys.retain(|_, _| places.next() != Some(doomed));
        }
        (target, _) => *target = peer,
    }
}

fn list_paths(value: &Value, path: String, paths: &mut Vec<String>) {
    let mut descend = |key: &str, item| list_paths(item, format!("{path}/{key}"), paths);
    match value {
        Value::Array(items) => (0..).zip(items).for_each(|(at, it)| descend(&at.to_string(), it)),
        Value::Object(keys) => keys.iter().for_each(|(key, item)| descend(key, item)),
        _ => {}
    }
    paths.push(path);
}
