// usage: sleuth-examples FOLDER. Writes the invented example files, the same on every machine.
#include <algorithm>
#include <array>
#include <chrono>
#include <filesystem>
#include <format>
#include <fstream>
#include <random>
#include <string>
#include <vector>

namespace {

using namespace std::chrono;

// The standard fixes the generator's output but not that of its distributions.
class Dice {
 public:
  int between(int low, int high) { return low + static_cast<int>(engine_() % static_cast<unsigned>(high - low + 1)); }
  bool percent(int chance) { return between(1, 100) <= chance; }
  /// Earlier items come up more often.
  const auto& favouring_first(const auto& items) {
    const int last = static_cast<int>(items.size()) - 1;
    const int first_roll = between(0, last);
    return items[static_cast<std::size_t>(std::min(first_roll, between(0, last + 2)))];
  }

 private:
  std::mt19937 engine_{2026};
};

std::string money(int cents) { return std::format("{}.{:02}", cents / 100, cents % 100); }

sys_days day_of_2026(int index) { return sys_days(2026y / January / 1) + days(index); }

constexpr int customer_count = 60;

void write_customers(std::ostream& out, Dice& dice) {
  constexpr std::array places{"Alder",    "Birchwood", "Copperfield", "Dunmore", "Eastlake", "Fernhill",
                              "Glenrock", "Harbour",   "Ironbridge",  "Juniper", "Kestrel",  "Larkspur"};
  constexpr std::array<std::array<const char*, 2>, 5> trades{{{"Studio", "Small Business"},
                                                              {"Academy", "Education"},
                                                              {"Logistics", "Enterprise"},
                                                              {"Bakery", "Small Business"},
                                                              {"Clinic", "Healthcare"}}};
  constexpr std::array regions{"North", "South", "West", "East"};
  out << "customer_id,name,region,segment,signup_date\n";
  for (std::size_t i = 0; i < customer_count; ++i) {
    const auto& [trade, segment] = trades[i % trades.size()];
    const char* region = dice.favouring_first(regions);
    out << std::format("C{:03},{} {},{},{},{:%F}\n", i + 1, places[i % places.size()], trade, region, segment,
                       day_of_2026(-dice.between(1, 900)));
  }
}

void write_sales(std::ostream& out, Dice& dice) {
  struct Product {
    const char* name;
    const char* category;
    int cents;
    int most_discount_steps;
  };
  constexpr std::array<Product, 10> products{{{"Notebook", "Stationery", 650, 2},
                                              {"Pen Set", "Stationery", 1280, 3},
                                              {"Keyboard", "Electronics", 5900, 3},
                                              {"Desk Lamp", "Furniture", 3450, 4},
                                              {"Headphones", "Electronics", 12900, 6},
                                              {"Monitor", "Electronics", 24900, 3},
                                              {"Office Chair", "Furniture", 18900, 4},
                                              {"Whiteboard", "Stationery", 7400, 2},
                                              {"Webcam", "Electronics", 4500, 3},
                                              {"Standing Desk", "Furniture", 42900, 2}}};
  out << "order_id,order_date,customer_id,product,category,quantity,unit_price,discount_pct,revenue,refunded\n";
  int order = 10000;
  for (int day = 0; day < 365; ++day) {
    const bool after_holidays = day < 31;
    for (int left = dice.between(2, 6 + day / 60); left > 0; --left) {
      const int first_roll = dice.between(1, customer_count);
      const int customer = std::min(first_roll, dice.between(1, 2 * customer_count));
      const Product& product = dice.favouring_first(products);
      const int quantity = dice.between(1, product.cents < 5000 ? 12 : 4);
      const int discount = 5 * dice.between(0, product.most_discount_steps);
      const int revenue = (quantity * product.cents * (100 - discount) + 50) / 100;
      out << std::format("{},{:%F},C{:03},{},{},{},{},{},{},{}\n", ++order, day_of_2026(day), customer, product.name,
                         product.category, quantity, money(product.cents), discount, money(revenue),
                         dice.percent(after_holidays ? 18 : 4) ? "yes" : "no");
    }
  }
}

/// As an Indian ledger has it: ₹1,23,456.78.
std::string rupees(int paise) {
  std::string text = money(paise);
  for (int comma = static_cast<int>(text.size()) - 6; comma > 0; comma -= 2)
    text.insert(static_cast<std::size_t>(comma), ",");
  return "₹" + text;
}

void write_expenses(std::ostream& out, Dice& dice) {
  struct Spending {
    const char* category;
    std::array<const char*, 2> vendors;
    int most_rupees;
  };
  constexpr std::array<Spending, 6> kinds{{{"Meals", {"Masala Tiffins", "Chai Corner"}, 4'000},
                                           {"Travel", {"Udaan Bookings", "Sawari Cabs"}, 45'000},
                                           {"Office Supplies", {"Kagaz Mart", "Kalam Stores"}, 12'000},
                                           {"Software", {"Badal Hosting", "Khata Tools"}, 90'000},
                                           {"Marketing", {"Dhol Media", "Rang Printers"}, 160'000},
                                           {"Equipment", {"Yantra Traders", "Bijli Electricals"}, 250'000}}};
  constexpr std::array departments{"Sales", "Engineering", "Operations", "Finance", "HR"};
  constexpr std::array methods{"UPI", "Card", "NEFT", "Cash"};
  out << "Voucher No,Date,Department,Category,Vendor,Amount,Paid Via\n";
  int voucher = 0;
  for (int day = 0; day < 365; ++day) {
    for (int left = dice.between(0, 3); left > 0; --left) {
      const Spending& kind = dice.favouring_first(kinds);
      const char* department = dice.favouring_first(departments);
      const char* vendor = dice.favouring_first(kind.vendors);
      const int paise = dice.between(5 * kind.most_rupees, 100 * kind.most_rupees);
      out << std::format("{:05},{:%d/%m/%Y},{},{},{},\"{}\",{}\n", ++voucher, day_of_2026(day), department,
                         kind.category, vendor, rupees(paise), dice.favouring_first(methods));
    }
  }
}

// Every price rises in April 2026, and only one plan's subscribers mind.
void write_subscriptions(std::ostream& out, Dice& dice) {
  struct Plan {
    const char* name;
    std::array<int, 2> price;  // Before and after.
    std::array<int, 2> churn_per_mille;
    int subscribers;
    int joiners;
  };
  std::array<Plan, 3> plans{{{"Basic", {9, 10}, {52, 51}, 5200, 330},
                             {"Plus", {19, 27}, {34, 68}, 3100, 170},
                             {"Pro", {49, 52}, {21, 20}, 900, 42}}};
  out << "month,plan,price,subscribers_start,new_subscribers,cancellations,subscribers_end,revenue\n";
  for (year_month month = 2025y / January; month <= 2026y / December; month += months(1)) {
    const std::size_t era = month >= 2026y / April ? 1 : 0;
    for (Plan& plan : plans) {
      const int start = plan.subscribers;
      const int joined = plan.joiners * dice.between(88, 112) / 100;
      const int left = start * (plan.churn_per_mille[era] + dice.between(-3, 3)) / 1000;
      plan.subscribers += joined - left;
      out << std::format("{:%F},{},{},{},{},{},{},{}\n", month / 1, plan.name, plan.price[era], start, joined, left,
                         plan.subscribers, plan.subscribers * plan.price[era]);
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  for (const auto& [name, write] : {std::pair{"customers.csv", &write_customers},
                                    {"sales.csv", &write_sales},
                                    {"expenses.csv", &write_expenses},
                                    {"subscriptions.csv", &write_subscriptions}}) {
    Dice dice;
    std::ofstream file(std::filesystem::path(argv[1]) / name);
    write(file, dice);
    if (!file.flush()) return 1;
  }
}
