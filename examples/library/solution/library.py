"""Keeps the records of a small lending library."""

LOAN_DAYS = 14
MAX_LOANS = 3
FINE_PER_DAY = 25
MAX_FINE = 500
BLOCK_AT = 300
MENU = "1 Add  2 Lend  3 Return  4 Search  5 Remove  6 List  7 Fines  8 Report  0 Quit"

books = {}  # number -> title, member (None on the shelf), day lent, times lent
fines = {}  # member -> cents owed
next_number = 1


class Refused(Exception):
    """Ends the current choice with a message."""


def ask_text(prompt):
    text = input(prompt).strip()
    if not text:
        raise Refused("Nothing entered.")
    return text


def ask_number(prompt):
    text = input(prompt).strip()
    if not (text.isascii() and text.isdigit()):
        raise Refused("Not a number.")
    return int(text)


def ask_book():
    number = ask_number("Book number: ")
    if number not in books:
        raise Refused("No such book.")
    return number, books[number]


def money(cents):
    return f"${cents // 100}.{cents % 100:02d}"


def describe(number):
    book = books[number]
    if book["member"] is None:
        return f"#{number} {book['title']} (on the shelf)"
    return f"#{number} {book['title']} (lent to {book['member']}, due day {book['day'] + LOAN_DAYS})"


def by_title():
    return sorted(books, key=lambda n: (books[n]["title"].lower(), n))


def add():
    global next_number
    title = ask_text("Title: ")
    books[next_number] = {"title": title, "member": None, "day": 0, "times": 0}
    print(f"Added book #{next_number}.")
    next_number += 1


def lend():
    _, book = ask_book()
    if book["member"] is not None:
        raise Refused("That book is on loan.")
    member = ask_text("Member: ").lower()
    if fines.get(member, 0) >= BLOCK_AT:
        raise Refused("That member owes too much.")
    if sum(b["member"] == member for b in books.values()) >= MAX_LOANS:
        raise Refused("That member has too many books.")
    day = ask_number("Day: ")
    book.update(member=member, day=day)
    book["times"] += 1
    print(f"Due on day {day + LOAN_DAYS}.")


def take_back():
    _, book = ask_book()
    member = book["member"]
    if member is None:
        raise Refused("That book is not on loan.")
    day = ask_number("Day: ")
    if day < book["day"]:
        raise Refused("That is before the loan began.")
    late = day - book["day"] - LOAN_DAYS
    book["member"] = None
    if late > 0:
        fine = min(late * FINE_PER_DAY, MAX_FINE)
        fines[member] = fines.get(member, 0) + fine
        print(f"Returned late. Fine: {money(fine)}")
    else:
        print("Returned on time.")


def search():
    text = ask_text("Search for: ").lower()
    found = [n for n in by_title() if text in books[n]["title"].lower()]
    print("\n".join(map(describe, found)) or "No books.")


def remove():
    number, book = ask_book()
    if book["member"] is not None:
        raise Refused("That book is on loan.")
    del books[number]
    print(f"Removed {book['title']}.")


def list_books():
    print("\n".join(map(describe, by_title())) or "No books.")


def pay_fines():
    if not fines:
        raise Refused("No fines.")
    for member in sorted(fines, key=lambda m: (-fines[m], m)):
        print(f"{member} owes {money(fines[member])}")
    member = ask_text("Who is paying: ").lower()
    if member not in fines:
        raise Refused("That member owes nothing.")
    paid = ask_number("Cents: ")
    if paid > fines[member]:
        raise Refused("That is more than is owed.")
    fines[member] -= paid
    print(f"Still owed: {money(fines[member])}")
    if fines[member] == 0:
        del fines[member]


def report():
    on_loan = sum(b["member"] is not None for b in books.values())
    with open("report.txt", "w") as out:
        out.write(f"Books: {len(books)}\nOn loan: {on_loan}\n")
        out.write(f"Fines owed: {money(sum(fines.values()))}\n")
        for n in sorted(books, key=lambda n: (-books[n]["times"], n)):
            out.write(f"#{n} {books[n]['title']}: {books[n]['times']}\n")
    print("Wrote report.txt.")


def main():
    actions = {"1": add, "2": lend, "3": take_back, "4": search,
               "5": remove, "6": list_books, "7": pay_fines, "8": report}
    while True:
        print(MENU)
        try:
            choice = input("Choice: ").strip()
            if choice == "0":
                break
            if choice not in actions:
                raise Refused("Bad choice.")
            actions[choice]()
        except Refused as reason:
            print(reason)
        except EOFError:
            break
    print("Goodbye.")


if __name__ == "__main__":
    main()
