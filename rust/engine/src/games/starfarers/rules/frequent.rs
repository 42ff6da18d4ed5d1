//! A copy of the dispatching code for each task that is due often.

/// Evaluates `$body` in a copy of its own if `$task` is a frequent one.
///
/// In such a copy the compiler knows the task. It drops what is there for the others, and keeps a
/// short list of moves in registers. `Task` and `TaskKind` must be in scope.
macro_rules! by_frequent_task {
    ($task:ident => $body:expr) => {
        by_frequent_task!($task => $body; Draft, Trade, Fly, Draw, Shake, Roll, Discard, Respond)
    };
    ($task:ident => $body:expr; $($kind:ident),+) => {
        match $task.kind {
            $(TaskKind::$kind => {
                let $task = Task { kind: TaskKind::$kind, ..$task };
                $body
            })+
            _ => $body,
        }
    };
}

pub(super) use by_frequent_task;
