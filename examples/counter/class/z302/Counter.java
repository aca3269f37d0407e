public class Counter {
    private final int limit;
    private int count;

    public Counter(int limit) {
        this.limit = limit;
    }

    public void add(int amount) {
        count = Math.min(limit, count + amount);
    }

    public int count() {
        return count;
    }

    public void clear() {
        count = 0;
    }
}
