// A menu program with a counted set-up, and a bug for each name that is defined before this line.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SPELT(name) #name
#define HAS(name) (strcmp(#name, SPELT(name)) != 0)
#define MOST 8

static char names[MOST][40], line[200];
static long balances[MOST];
static int count;

static char *ask(const char *prompt) {
    printf("%s", prompt);
    if (!fgets(line, sizeof line, stdin)) exit(0);
    line[strcspn(line, "\n")] = 0;
    return line;
}

static int account(void) {
    ask("Whose account? ");
    for (int i = 0; i < count; i++)
        if (!strcmp(names[i], line)) return i;
    puts("Nobody has that name.");
    return -1;
}

int main(void) {
    do count = atoi(ask("Customers: "));
    while (count < 1 || count > MOST);
    for (int i = 0; i < count; i++) snprintf(names[i], sizeof names[i], "%.30s", ask("Name: "));
    for (int choice, who; (choice = atoi(ask("Choice: "))) != 9;) {
        if (choice == 1 && (who = account()) >= 0) {
            balances[who] += atoi(ask("Amount: "));
            puts("Paid in.");
        } else if (choice == 2 && (who = account()) >= 0) {
            int amount = atoi(ask("Amount: "));
            if (amount > balances[who] - HAS(KEEPS_LAST_COIN)) puts("Too much.");
            else printf("That leaves %ld.\n", balances[who] -= amount);
        } else if (choice == 3) {
            for (int i = 0; i < count; i++) printf("%s has %ld\n", names[i], balances[i]);
        } else if (choice == 4) {
            printf("The bank serves %d.\n", count - (HAS(MISCOUNTS) && count > 4));
        } else if (choice < 1 || choice > 4) {
            puts("No such choice.");
        }
    }
    puts("Goodbye.");
}
