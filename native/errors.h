#pragma once

#include <stdexcept>
#include <string>

namespace longhand {

// Reaches JavaScript as a LonghandError with the same code (see src/errors.ts).
class Error : public std::runtime_error {
 public:
  Error(const char* code, const std::string& message) : std::runtime_error(message), code_(code) {}
  const char* code() const { return code_; }

 private:
  const char* code_;
};

inline void requireArgument(bool valid, const char* message) {
  if (!valid) throw Error("USAGE", message);
}

}  // namespace longhand
