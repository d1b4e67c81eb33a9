#pragma once

#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace longhand {

constexpr unsigned kMaxThreads = 256;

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
  pool.reserve(threads);
  try {
    for (unsigned thread = 1; thread < threads && thread < tasks; ++thread) pool.emplace_back(run, thread);
  } catch (const std::system_error&) {
    // The system has no more threads to give; those that started share the tasks.
  }
  run(0);
  for (std::thread& thread : pool) thread.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace longhand
