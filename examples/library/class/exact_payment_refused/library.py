# Library records. Each menu method returns the text to print.
import re
from collections import Counter


class Book:
    def __init__(self, number, title):
        self.number = number
        self.title = title
        self.holder = ""
        self.due = 0
        self.loans = 0

    def __str__(self):
        place = "lent to %s, due day %d" % (self.holder, self.due) if self.holder else "on the shelf"
        return "#%d %s (%s)" % (self.number, self.title, place)


def need(condition, message):
    if not condition:
        raise ValueError(message)


def words(label):
    answer = input(label + ": ").strip()
    need(answer, "Nothing entered.")
    return answer


def whole(label):
    answer = input(label + ": ").strip()
    need(re.fullmatch("[0-9]+", answer), "Not a number.")
    return int(answer)


def dollars(cents):
    return "$%d.%02d" % divmod(cents, 100)


class Library:
    def __init__(self):
        self.stock = []
        self.added = 0
        self.debts = Counter()

    def pick(self):
        number = whole("Book number")
        matches = [b for b in self.stock if b.number == number]
        need(matches, "No such book.")
        return matches[0]

    def add(self):
        self.stock.append(Book(self.added + 1, words("Title")))
        self.added += 1
        return "Added book #%d." % self.added

    def lend(self):
        book = self.pick()
        need(not book.holder, "That book is on loan.")
        who = words("Member").lower()
        need(self.debts[who] < 300, "That member owes too much.")
        need([b.holder for b in self.stock].count(who) < 3, "That member has too many books.")
        book.due = whole("Day") + 14
        book.holder = who
        book.loans += 1
        return "Due on day %d." % book.due

    def give_back(self):
        book = self.pick()
        need(book.holder, "That book is not on loan.")
        today = whole("Day")
        need(today >= book.due - 14, "That is before the loan began.")
        charge = 25 * max(0, min(20, today - book.due))
        self.debts[book.holder] += charge
        book.holder = ""
        return "Returned late. Fine: " + dollars(charge) if charge else "Returned on time."

    def listing(self, part=""):
        chosen = [b for b in self.stock if part in b.title.lower()]
        chosen.sort(key=lambda b: b.title.lower())
        return "\n".join(str(b) for b in chosen) if chosen else "No books."

    def search(self):
        return self.listing(words("Search for").lower())

    def remove(self):
        book = self.pick()
        need(not book.holder, "That book is on loan.")
        self.stock.remove(book)
        return "Removed %s." % book.title

    def fines(self):
        rows = sorted((-cents, who) for who, cents in self.debts.items() if cents)
        need(rows, "No fines.")
        for minus_cents, who in rows:
            print(who, "owes", dollars(-minus_cents))
        who = words("Who is paying").lower()
        need(self.debts[who], "That member owes nothing.")
        cents = whole("Cents")
        need(cents < self.debts[who], "That is more than is owed.")
        self.debts[who] -= cents
        return "Still owed: " + dollars(self.debts[who])

    def report(self):
        with open("report.txt", "w") as f:
            print("Books:", len(self.stock), file=f)
            print("On loan:", len([b for b in self.stock if b.holder]), file=f)
            print("Fines owed:", dollars(sum(self.debts.values())), file=f)
            for b in sorted(self.stock, key=lambda b: -b.loans):
                print("#%d %s: %d" % (b.number, b.title, b.loans), file=f)
        return "Wrote report.txt."


lib = Library()
menu = [lib.add, lib.lend, lib.give_back, lib.search, lib.remove, lib.listing, lib.fines, lib.report]
choice = None
while choice != "0":
    print("1 Add  2 Lend  3 Return  4 Search  5 Remove  6 List  7 Fines  8 Report  0 Quit")
    try:
        choice = input("Choice: ").strip()
        need(re.fullmatch("[0-8]", choice), "Bad choice.")
        if choice != "0":
            print(menu[int(choice) - 1]())
    except ValueError as problem:
        print(problem)
    except EOFError:
        choice = "0"
print("Goodbye.")
