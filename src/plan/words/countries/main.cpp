// Run by the build: writes ICU's countries in the form of data/places.txt, so that sleuth need not link ICU.
#include <unicode/locid.h>
#include <unicode/unistr.h>

#include <fstream>
#include <string>

#include "plan/words/tokens.hpp"

int main(int count, char** words) {
  if (count != 2) return 2;
  std::ofstream file(words[1]);
  const auto key = [](const std::string& text) { return sleuth::plan::phrase_key(sleuth::plan::tokenize(text)); };
  for (const char* const* code = icu::Locale::getISOCountries(); *code != nullptr; ++code) {
    const icu::Locale locale("", *code);
    icu::UnicodeString display;
    std::string name;
    locale.getDisplayCountry(icu::Locale::getEnglish(), display).toUTF8String(name);
    file << key(name) << ", " << key(*code) << ", " << key(locale.getISO3Country()) << '\n';
  }
  return file.flush() ? 0 : 1;
}
