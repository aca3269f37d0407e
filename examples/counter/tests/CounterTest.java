import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CounterTest {
    private final Counter counter = new Counter(10);

    @Test
    void startsAtZero() {
        assertEquals(0, counter.count());
    }

    @ParameterizedTest
    @CsvSource({"3, 3", "25, 10"})
    void adds(int amount, int wanted) {
        counter.add(amount);
        assertEquals(wanted, counter.count());
    }

    @Test
    void resets() {
        counter.add(4);
        counter.reset();
        assertEquals(0, counter.count());
    }

    @Test
    void addsTwice() {
        counter.add(7);
        counter.add(7);
        assertEquals(10, counter.count());
    }
}
