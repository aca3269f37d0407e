import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Scanner;

/** Counts an election with ranked ballots. */
public class Election {
    static final Scanner in = new Scanner(System.in);
    static final List<String> names = new ArrayList<>();
    static final List<List<Integer>> ballots = new ArrayList<>();
    static boolean[] out;

    static String ask(String prompt) {
        System.out.print(prompt);
        return in.nextLine().trim();
    }

    static int askCount(String prompt, int low, int high) {
        while (true) {
            String text = ask(prompt);
            int count = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : -1;
            if (count >= low && count <= high) return count;
            System.out.println("Enter a number from " + low + " to " + high + ".");
        }
    }

    /** Returns the ranking, or null if the ballot is spoiled. */
    static List<Integer> parseBallot(String line) {
        List<Integer> ranking = new ArrayList<>();
        for (String word : line.split(" +")) {
            int who = names.indexOf(word);
            if (who < 0 || ranking.contains(who)) return null;
            ranking.add(who);
        }
        return ranking;
    }

    static void setUp() {
        int candidates = askCount("Candidates: ", 2, 6);
        while (names.size() < candidates) {
            String name = ask("Name " + (names.size() + 1) + ": ");
            if (!name.matches("[a-z]+") || names.contains(name)) System.out.println("Bad name.");
            else names.add(name);
        }
        out = new boolean[candidates];
        int count = askCount("Ballots: ", 1, 50);
        for (int i = 1; i <= count; i++) {
            List<Integer> ranking = parseBallot(ask("Ballot " + i + ": "));
            if (ranking == null) System.out.println("Spoiled.");
            else ballots.add(ranking);
        }
        System.out.println("Valid ballots: " + ballots.size());
    }

    static int[] votes() {
        int[] votes = new int[names.size()];
        for (List<Integer> ballot : ballots) {
            for (int who : ballot) {
                if (out[who]) continue;
                votes[who]++;
                break;
            }
        }
        return votes;
    }

    /** The candidates still in: most votes first, then in order of entry. */
    static List<Integer> standing(int[] votes) {
        List<Integer> order = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) if (!out[i]) order.add(i);
        order.sort((a, b) -> votes[b] - votes[a]);
        return order;
    }

    static void tally() {
        int[] votes = votes();
        for (int who : standing(votes)) System.out.println(names.get(who) + ": " + votes[who]);
        int exhausted = ballots.size() - Arrays.stream(votes).sum();
        if (exhausted > 0) System.out.println("Exhausted: " + exhausted);
    }

    static void percent() {
        int[] votes = votes();
        int total = Arrays.stream(votes).sum();
        for (int who : standing(votes)) {
            int tenths = total == 0 ? 0 : (votes[who] * 1000 + total / 2) / total;
            System.out.println(names.get(who) + ": " + tenths / 10 + "." + tenths % 10 + "%");
        }
    }

    static void eliminate(String name) {
        int who = names.indexOf(name);
        if (who < 0) System.out.println("No such candidate.");
        else if (out[who]) System.out.println("Already out.");
        else if (standing(votes()).size() == 1) System.out.println("Only one candidate is left.");
        else {
            out[who] = true;
            System.out.println("Eliminated " + name + ".");
        }
    }

    static void runOff() {
        for (int round = 1; ; round++) {
            System.out.println("Round " + round);
            tally();
            int[] votes = votes();
            List<Integer> order = standing(votes);
            int first = order.get(0), last = order.get(order.size() - 1);
            if (order.size() == 1 || votes[first] * 2 > Arrays.stream(votes).sum()) {
                System.out.println("Winner: " + names.get(first));
                return;
            }
            if (votes[first] == votes[last]) {
                System.out.print("Tie:");
                for (int who : order) System.out.print(" " + names.get(who));
                System.out.println();
                return;
            }
            eliminate(names.get(last));
        }
    }

    static void compare(String one, String other) {
        int a = names.indexOf(one), b = names.indexOf(other);
        if (a < 0 || b < 0 || a == b) {
            System.out.println("Name two different candidates.");
            return;
        }
        int forA = 0, forB = 0;
        for (List<Integer> ballot : ballots) {
            int placeA = ballot.indexOf(a), placeB = ballot.indexOf(b);
            if (placeA >= 0 && (placeB < 0 || placeA < placeB)) forA++;
            else if (placeB >= 0) forB++;
        }
        System.out.println(one + " " + forA + ", " + other + " " + forB);
    }

    public static void main(String[] args) {
        try {
            setUp();
            for (String line = ask("> "); !line.equals("quit"); line = ask("> ")) {
                String[] words = line.split(" +");
                if (line.equals("tally")) tally();
                else if (line.equals("percent")) percent();
                else if (line.equals("runoff")) runOff();
                else if (words[0].equals("eliminate") && words.length == 2) eliminate(words[1]);
                else if (words[0].equals("compare") && words.length == 3) compare(words[1], words[2]);
                else if (line.equals("reset")) {
                    Arrays.fill(out, false);
                    System.out.println("Everyone is back in.");
                } else System.out.println("Bad command.");
            }
        } catch (NoSuchElementException endOfInput) {
            // The end of input counts as "quit".
        }
        System.out.println("Goodbye.");
    }
}
