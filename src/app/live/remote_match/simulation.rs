//! Runs both sides of a network match in one thread, for the [tests](super::tests). Each side is a real
//! [`RemoteMatch`] with a real link. Only the network between them and the clock are simulated.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use super::{RemoteMatch, SEND_DELAY_AFTER_FRAME};
use crate::app::live::remote_round::{LOCAL, PEER};
use crate::app::store_handle::StoreHandle;
use crate::app::{App, Workers};
use crate::config::Config;
use crate::game::{Action, Input, Rules};
use crate::net::tests::simulated_network::SimulatedNetwork;
use crate::net::{Link, ProtocolVersion};
use crate::replay::{self, Replay};
use crate::round::{Event, Side};
use crate::store::{DiskJob, Store};
use crate::view::tests::default_appearance;

pub const HOST: usize = 0;
pub const GUEST: usize = 1;

/// The time from one pass of the simulated main loops to the next.
pub const STEP: Duration = Duration::from_millis(10);

/// A recorded game whose first player attacks. Every simulated round has its seed.
const ATTACKING_GAME: &str = include_str!("../../../../tests/golden/modern-versus.replay");

fn attacking_game() -> Replay {
    replay::parse(ATTACKING_GAME).unwrap()
}

/// Returns the keys for each piece of an opening that attacks several times.
pub fn attacking_moves() -> Vec<Vec<Action>> {
    let events = attacking_game().events;
    let actions: Vec<Action> =
        events.iter().filter_map(|event| event.key_input(LOCAL)).map(Input::action).collect();
    actions.split_inclusive(|&action| action == Action::HardDrop).map(<[Action]>::to_vec).collect()
}

/// One player's program.
pub struct Machine {
    pub remote_match: RemoteMatch,
    pub app: App,
    disk_jobs: Receiver<DiskJob>,
    /// The latest round, as far as the disk thread would know it.
    replay_on_disk: Replay,
    /// The rounds that have been saved, each with the host as its first player.
    pub saved_rounds: Vec<Replay>,
    /// The time until which the process does not run, as after Ctrl-Z, or `None` if it is running.
    suspended_until: Option<Instant>,
}

impl Machine {
    fn new(link: Link, rules: &'static Rules, host: Side, seed: u64) -> Machine {
        let workers = Workers { spawn: Arc::new(|_work, _priority| ()), wake_loop: Arc::new(|| ()) };
        // No disk thread takes the jobs, so nothing is written to the paths called "unused".
        let (job_sender, disk_jobs) = mpsc::channel();
        let store = StoreHandle::new(Store::in_directory("unused"), job_sender);
        let capabilities = default_appearance().capabilities;
        let mut app = App::new(Config::default(), "unused".into(), capabilities, store, workers);
        app.match_plan.game.seed = Some(seed);
        app.match_plan.game.rules = rules;
        let versus_revision = link.version.latest_versus_revision();
        let remote_match = RemoteMatch::new(link, app.match_plan.clone(), host, versus_revision, &app);
        Machine {
            remote_match,
            app,
            disk_jobs,
            replay_on_disk: Replay::default(),
            saved_rounds: Vec::new(),
            suspended_until: None,
        }
    }

    /// Does what one pass of the main loop does.
    fn run(&mut self, now: Instant) {
        self.suspended_until.take_if(|&mut resumes_at| now >= resumes_at);
        if self.is_suspended() {
            return;
        }
        self.remote_match.advance(now, &mut self.app);
        // The first call may hold new events back.
        self.remote_match.flush(now);
        self.remote_match.flush(now + SEND_DELAY_AFTER_FRAME);
        for job in self.disk_jobs.try_iter() {
            if let DiskJob::Checkpoint(update) = job {
                update.apply_to(&mut self.replay_on_disk);
            } else if let DiskJob::SaveGame { replay: update, .. } = job {
                update.apply_to(&mut self.replay_on_disk);
                let replay = self.replay_on_disk.clone();
                let is_host = self.remote_match.is_host();
                self.saved_rounds.push(if is_host { replay } else { replay.with_players_swapped().unwrap() });
            }
        }
    }

    pub fn is_suspended(&self) -> bool {
        self.suspended_until.is_some()
    }

    /// Returns whether keys move the piece at the moment.
    pub fn is_playing(&self) -> bool {
        self.remote_match.phase().round_in_play().is_some_and(|round| round.live_round.is_running())
    }

    pub fn tap(&mut self, actions: &[Action]) {
        assert!(self.is_playing());
        let recording = &mut self.remote_match.latest_round_mut().unwrap().live_round.recording;
        for &action in actions {
            recording.apply(LOCAL, Event::Key(Input::Tap(action)));
        }
    }
}

pub struct Simulation {
    /// The two programs, indexed by [`HOST`] and [`GUEST`].
    pub machines: [Machine; 2],
    pub network: SimulatedNetwork,
    pub now: Instant,
}

impl Simulation {
    /// Connects two players, who are then in the lobby. The `seed` is for the network's delays.
    pub fn new(
        version: ProtocolVersion,
        rules: &'static Rules,
        one_way_delay_ms: RangeInclusive<usize>,
        seed: u64,
    ) -> Simulation {
        let now = Instant::now();
        let (network, [host_link, guest_link]) =
            SimulatedNetwork::with_links(version, one_way_delay_ms, seed, now);
        let host_seed = attacking_game().setup.seed;
        // The guest proposes another seed, which must never be used.
        let machines = [
            Machine::new(host_link, rules, LOCAL, host_seed),
            Machine::new(guest_link, rules, PEER, host_seed + 1),
        ];
        Simulation { machines, network, now }
    }

    pub fn step(&mut self) {
        self.now += STEP;
        self.network.set_time(self.now);
        self.reconnect_if_possible();
        for machine in &mut self.machines {
            machine.run(self.now);
        }
    }

    /// Replaces a connection that the guest has seen break, if the host can be reached.
    fn reconnect_if_possible(&mut self) {
        let is_running =
            |machine: &Machine| !machine.is_suspended() && !machine.remote_match.is_disconnected();
        let are_both_running = self.machines.iter().all(is_running);
        let is_guest_trying = !self.machines[GUEST].remote_match.link.is_connected();
        if are_both_running && is_guest_trying && !self.network.is_silent() {
            self.network.connect(self.machines.each_mut().map(|machine| &mut machine.remote_match.link));
        }
    }

    pub fn run_for(&mut self, duration: Duration) {
        let end = self.now + duration;
        while self.now < end {
            self.step();
        }
    }

    /// Runs until `condition` holds on both machines. Panics if that takes a simulated minute.
    #[track_caller]
    pub fn run_until_both(&mut self, condition: impl Fn(&Machine) -> bool) {
        let deadline = self.now + Duration::from_secs(60);
        while !self.machines.iter().all(&condition) {
            assert!(self.now < deadline, "the condition never held on both machines");
            self.step();
        }
    }

    pub fn declare_ready(&mut self, player: usize) {
        let machine = &mut self.machines[player];
        assert!(machine.remote_match.can_declare_ready());
        machine.remote_match.declare_ready(self.now, &mut machine.app);
    }

    pub fn suspend(&mut self, player: usize, duration: Duration) {
        self.machines[player].suspended_until = Some(self.now + duration);
    }

    pub fn quit(&mut self, player: usize) {
        let machine = &mut self.machines[player];
        machine.remote_match.leave(self.now, &mut machine.app);
    }

    /// Gets both players ready, and runs until both clocks have started.
    pub fn start_round(&mut self) {
        self.declare_ready(HOST);
        self.declare_ready(GUEST);
        self.run_until_both(Machine::is_playing);
    }

    pub fn run_until_disconnected(&mut self) {
        self.run_until_both(|machine| machine.remote_match.is_disconnected());
        // This step collects a round that was saved by a call of `quit`.
        self.step();
        self.run_until_both(|machine| !machine.is_suspended());
    }
}
