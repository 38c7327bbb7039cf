#include "infer/units.hpp"

#include <algorithm>
#include <array>

namespace sleuth::infer {
namespace {

/// Each unit's name, then its other spellings.
constexpr auto units = std::to_array<std::array<std::string_view, 6>>({
    {},
    {"%"},
    {"fraction"},
    {"$", "USD", "US$"},
    {"€", "EUR"},
    {"£", "GBP"},
    {"₹", "Rs", "Rs.", "INR", "₨", "RS."},
    {"¥", "JPY", "￥", "円"},
    {"CNY", "RMB", "CN¥", "元"},
    {"₩", "KRW"},
    {"₽", "RUB", "руб.", "руб"},
    {"₺", "TRY", "TL"},
    {"₪", "ILS"},
    {"₫", "VND"},
    {"₦", "NGN"},
    {"₱", "PHP"},
    {"฿", "THB"},
    {"₴", "UAH"},
    {"৳", "BDT"},
    {"R$", "BRL"},
    {"CAD", "C$", "CA$"},
    {"AUD", "A$", "AU$"},
    {"NZD", "NZ$"},
    {"HKD", "HK$"},
    {"SGD", "S$"},
    {"MXN", "MX$"},
    {"TWD", "NT$"},
    {"CHF", "Fr.", "SFr."},
    {"zł", "PLN"},
    {"Kč", "CZK"},
    {"HUF", "Ft"},
    {"RON", "lei"},
    {"IDR", "Rp", "Rp."},
    {"kr", "kr.", "Kr", "Kr."},
    {"SEK"},
    {"NOK"},
    {"DKK"},
    {"ZAR"},
    {"MYR"},
    {"AED"},
    {"SAR"},
    {"EGP"},
    {"KES", "KSh"},
    {"PKR"},
    {"LKR"},
    {"ARS"},
    {"CLP"},
    {"COP"},
});
static_assert(units.size() < 64);

}  // namespace

std::string_view unit_name(Unit unit) { return units[unit][0]; }

Unit unit_spelled(std::string_view spelling) {
  for (std::size_t unit = 1; unit < units.size() && !spelling.empty(); ++unit) {
    for (std::size_t i = 0; i < units[unit].size() && !units[unit][i].empty(); ++i) {
      if (units[unit][i][0] == spelling[0] && units[unit][i] == spelling && unit != fraction)
        return static_cast<Unit>(unit);
    }
  }
  return 0;
}

}  // namespace sleuth::infer
