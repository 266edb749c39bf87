import java.io.ByteArrayInputStream;

/** A standard input that is filled again for each case. Java 25's IO.readln keeps the stream that it first met. */
final class StripwiseInput extends ByteArrayInputStream {
    StripwiseInput() {
        super(new byte[0]);
    }

    synchronized void fill(byte[] bytes) {
        buf = bytes;
        pos = 0;
        count = bytes.length;
    }
}
