// The C++ side of the protocol that compare/Worker.java describes.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <iostream>
#include <iterator>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

using Decimals = std::vector<std::string>;
using Words = std::vector<std::uint64_t>;

struct Problem {
  std::string operation;
  std::size_t degree;
  // How many of the moduli, at their end, are the special primes of key switching.
  std::size_t special;
  Decimals moduli, a, b;
};

// Holds its operands in the library's own form, so that no conversion is timed.
struct Job {
  virtual ~Job() = default;
  virtual void run() = 0;
  // The answer to the problem as it was loaded, however often run() was called.
  virtual Decimals result() = 0;
};

inline Words toWords(const Decimals& decimals) {
  Words words;
  for (const auto& decimal : decimals) words.push_back(std::stoull(decimal));
  return words;
}

template <typename Range>
Decimals toDecimals(const Range& words) {
  Decimals decimals;
  for (auto word : words) decimals.push_back(std::to_string(word));
  return decimals;
}

inline Decimals readLine() {
  std::string line;
  std::getline(std::cin, line);
  std::istringstream words(line);
  return {std::istream_iterator<std::string>(words), {}};
}

inline long long nanosOf(const std::function<void()>& work) {
  auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();
}

inline int serve(const std::string& banner, Job* (*load)(const Problem&)) {
  std::ios::sync_with_stdio(false);
  std::cout << banner << std::endl;
  Job* job = nullptr;
  for (Decimals request = readLine(); !request.empty(); request = readLine()) {
    if (request[0] == "load") {
      delete job;
      Problem problem{request[1], std::stoul(request[2]), std::stoul(request[3]),
                      readLine(), readLine(), readLine()};
      std::cout << nanosOf([&] { job = load(problem); });
    } else if (request[0] == "time") {
      long calls = std::stol(request[1]);
      std::cout << nanosOf([&] { for (long i = calls; i > 0; i--) job->run(); }) << " 0 0";
    } else if (request[0] == "result") {
      for (const auto& value : job->result()) std::cout << value << ' ';
    } else {
      throw std::invalid_argument("unknown request " + request[0]);
    }
    std::cout << std::endl;
  }
  delete job;
  return 0;
}
