//! Long work runs on a thread of its own. The caller's thread waits without the interpreter lock,
//! looks for signals, and runs every Python callback, so that those see their own thread's state.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use serde_json::{Value, json};
use slidewise_search::{CancelToken, Engine, Event, Settings};

use crate::engine::engine;
use crate::error::{Answer, guarded, spelled};
use crate::request::Request;

/// The time between two looks for signals, and between two reports of a count.
const TICK: Duration = Duration::from_millis(50);
/// As much as the command's main thread has.
const STACK_BYTES: usize = 8 << 20;

type Callback = Box<dyn FnOnce(Python, &Request) -> PyResult<()> + Send>;

enum Message {
    Callback(Callback),
    Done,
}

/// What the work has of its caller.
pub(crate) struct Caller {
    /// The request's settings, cancelled by an exception and watched by its listener.
    pub(crate) settings: Settings,
    pub(crate) token: CancelToken,
    pub(crate) engine: Arc<Engine>,
    messages: Sender<Message>,
}

impl Caller {
    /// Runs Python code and waits for it. `None` means that the call is ending in an exception.
    pub(crate) fn ask<T: Send + 'static>(
        &self,
        question: impl FnOnce(Python) -> PyResult<T> + Send + 'static,
    ) -> Option<T> {
        let (reply, answer) = mpsc::sync_channel(1);
        let callback: Callback = Box::new(move |py, _| question(py).map(|it| _ = reply.send(it)));
        self.messages.send(Message::Callback(callback)).ok()?;
        answer.recv().ok()
    }

    /// A function to call with the number of puzzles that are done.
    pub(crate) fn counter(&self, total: usize) -> impl FnMut(usize) + Send {
        let mut told = Instant::now();
        move |done| {
            if told.elapsed() >= TICK {
                told = Instant::now();
                tell(&self.messages, json!({ "kind": "count", "done": done, "total": total }));
            }
        }
    }
}

fn tell(messages: &Sender<Message>, progress: Value) {
    let callback: Callback =
        Box::new(move |py, request| request.listener.call1(py, (progress.to_string(),)).map(drop));
    // Nobody listens once the call is ending in an exception.
    _ = messages.send(Message::Callback(callback));
}

/// Runs `work` to its end. The first exception of a signal handler, a callback or the request's
/// check cancels it, and is raised when it has stopped.
pub(crate) fn watched<T: Send>(
    py: Python,
    request: &Request,
    work: impl FnOnce(&Caller) -> Answer<T> + Send,
) -> PyResult<T> {
    let ((messages, inbox), token) = (mpsc::channel(), CancelToken::new());
    let (mut settings, observed) = (request.settings.clone(), messages.clone());
    settings.limits = settings.limits.cancel_token(token.clone()).observer(move |event| {
        let progress = match event {
            Event::Note(note) => json!(Event::Note(spelled(note))),
            other => json!(other),
        };
        tell(&observed, progress);
    });
    let caller = Caller { settings, token: token.clone(), engine: engine(py), messages };
    py.detach(move || {
        thread::scope(|scope| {
            let worker =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
                    let answer = guarded(|| work(&caller));
                    _ = caller.messages.send(Message::Done);
                    answer
                })?;
            let served = serve(&inbox, request).inspect_err(|_| token.cancel());
            // This drops the questions that still wait, which ends the wait for their answers.
            drop(inbox);
            let answer = worker.join().expect("the worker's panics are caught");
            served.and(answer.map_err(PyErr::from))
        })
    })
}

fn serve(inbox: &mpsc::Receiver<Message>, request: &Request) -> PyResult<()> {
    let check = |py: Python| py.check_signals().and_then(|()| request.check.call0(py).map(drop));
    loop {
        match inbox.recv_timeout(TICK) {
            Ok(Message::Callback(callback)) => {
                Python::attach(|py| check(py).and_then(|()| callback(py, request)))?;
            }
            Err(RecvTimeoutError::Timeout) => Python::attach(check)?,
            Ok(Message::Done) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}
