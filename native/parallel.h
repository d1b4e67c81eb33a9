#pragma once

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#ifdef __linux__
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace longhand {

constexpr unsigned kMaxThreads = 256;

// Under a limit on address space (ulimit -v), threads could take all of it, and the host would die at its own
// next allocation. So only as many start as leave the host as much again.
inline size_t affordableThreads(size_t threads) {
#ifdef __linux__
  // A stack of 8 MB and one of glibc's arenas, of 64 MB.
  constexpr size_t kBytesPerThread = size_t{72} << 20;
  rlimit limit;
  if (threads <= 1 || getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return threads;
  // Finding the room by mapping it would itself starve the host's other threads for a moment.
  size_t pages = 0;
  std::FILE* usage = std::fopen("/proc/self/statm", "re");
  if (usage == nullptr) return 1;
  const bool known = std::fscanf(usage, "%zu", &pages) == 1;
  std::fclose(usage);
  const size_t used = pages * static_cast<size_t>(sysconf(_SC_PAGESIZE));
  if (!known || used >= limit.rlim_cur) return 1;
  threads = std::clamp<size_t>((limit.rlim_cur - used) / (2 * kBytesPerThread), 1, threads);
#endif
  return threads;
}

// Calls work(task, thread) for each task in [0, tasks), on the caller's thread and up to threads - 1 more.
// The first exception stops the remaining tasks and is thrown to the caller.
template <typename Work>
void parallelFor(size_t tasks, unsigned threads, Work&& work) {
  std::atomic<size_t> next{0};
  std::exception_ptr failure;
  std::mutex failureMutex;
  const auto run = [&](unsigned thread) {
    try {
      for (size_t task; (task = next++) < tasks;) work(task, thread);
    } catch (...) {
      const std::lock_guard<std::mutex> lock(failureMutex);
      if (!failure) failure = std::current_exception();
      next = tasks;
    }
  };
  std::vector<std::thread> pool;
  const size_t count = affordableThreads(std::min<size_t>(threads, tasks));
  try {
    for (unsigned thread = 1; thread < count; ++thread) pool.emplace_back(run, thread);
  } catch (const std::exception&) {
    // The system has no more threads or memory to give; those that started share the tasks.
  }
  run(0);
  for (std::thread& thread : pool) thread.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace longhand
