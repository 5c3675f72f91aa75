//! How much memory there is, and how much this process holds.

use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// Room for the allocator and the answers, above what searches count themselves.
pub(crate) const SLACK: u64 = 32 << 20;

/// What all searches together may use if the user sets no limit: half of what the machine or its
/// container has.
pub fn default_limit() -> u64 {
    let machine = System::new().ok().map(|mut system| {
        system.refresh_memory();
        system.total_memory()
    });
    // The process's own control group may lie inside the container's, with a lower limit.
    let container =
        of_this_process(Process::cgroup_limits).flatten().map(|limits| limits.total_memory);
    // A growing array asks for twice its size, so address space runs out long before it is used.
    let address_space = address_space_limit().map(|limit| limit / 2);
    let known = [machine, container, address_space].into_iter().flatten();
    known.filter(|&bytes| bytes > 0).min().unwrap_or(4 << 30) / 2
}

/// A cap on addresses counts each thread's stack in full, so they are kept to a small part of it.
pub(crate) fn most_threads() -> usize {
    const ADDRESSES_A_THREAD: u64 = 32 << 20;
    let most = address_space_limit().and_then(|cap| (cap / ADDRESSES_A_THREAD).try_into().ok());
    most.unwrap_or(usize::MAX)
}

#[cfg(unix)]
fn address_space_limit() -> Option<u64> {
    rlimit::Resource::AS.get().ok().map(|(soft, _)| soft)
}

#[cfg(not(unix))]
fn address_space_limit() -> Option<u64> {
    None
}

/// The bytes that this process has in memory; zero where that is not known.
pub(crate) fn resident() -> u64 {
    of_this_process(Process::memory).unwrap_or(0)
}

fn of_this_process<T>(read: impl FnOnce(&Process) -> T) -> Option<T> {
    let (pid, mut system) = (sysinfo::get_current_pid().ok()?, System::new().ok()?);
    let only_memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, only_memory);
    system.process(pid).map(read)
}
