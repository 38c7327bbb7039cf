#pragma once

#include <cstdint>
#include <string>

#include "questions.hpp"
#include "score.hpp"
#include "trial.hpp"

namespace sleuth::accuracy {

struct Tally {
  int right = 0;
  int wrong = 0;
  int declined = 0;
  double seconds = 0;
  std::int64_t input_tokens = 0;
  std::int64_t output_tokens = 0;

  void add(Verdict verdict, const Trial& trial);
};

void print_totals_header();
void print_totals(const std::string& set, const std::string& level, const Tally& tally);
/// The question, with the reason for a decline or what was answered.
void print_trial(const Question& question, Verdict verdict, const Trial& trial);

}  // namespace sleuth::accuracy
