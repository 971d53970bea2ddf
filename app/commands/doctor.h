#pragma once

namespace topple {

/// Says what this machine offers, and what to do about each lack. A lack is no failure.
int run_doctor();

}  // namespace topple
