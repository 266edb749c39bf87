// Runs a class for the judge: StripwiseDriver once|resident FOLDER CLASS METHOD ORDER
//
// An empty ORDER runs it as a program. Each case has its own class loader, so statics start afresh.
// src/cli/judge/run/mod.rs describes the files.
import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.file.*;
import java.util.Arrays;

public final class StripwiseDriver extends Thread {
    private static URL[] folder;
    private static String owner, name, order;
    private int status = 0;

    private StripwiseDriver(ThreadGroup group) {
        super(group, "main");
    }

    public static void main(String[] arguments) throws Exception {
        folder = new URL[] {new File(arguments[1]).toURI().toURL()};
        owner = arguments[2];
        name = arguments[3];
        order = arguments[4];
        if (arguments[0].equals("once")) Runtime.getRuntime().exit(runCase(new ThreadGroup("case")));
        InputStream requests = System.in;
        ThreadGroup group = new ThreadGroup("case");
        for (report(0); requests.read() >= 0; ) {
            int status = runCase(group);
            // A daemon thread would live on into the next case.
            if (group.activeCount() > 0) Runtime.getRuntime().exit(status);
            report(status);
        }
    }

    private static void report(int status) throws IOException {
        Files.write(Paths.get("status"), (status + "\n").getBytes());
    }

    private static int runCase(ThreadGroup group) throws Exception {
        boolean isProgram = order.isEmpty();
        try (InputStream in = isProgram ? new FileInputStream("input") : new ByteArrayInputStream(new byte[0]);
                PrintStream out = new PrintStream(isProgram ? new FileOutputStream("output", true) : new Nowhere());
                PrintStream errors = new PrintStream(new FileOutputStream("errors", true))) {
            System.setIn(new BufferedInputStream(in));
            System.setOut(out);
            System.setErr(errors);
            StripwiseDriver main = new StripwiseDriver(group);
            main.start();
            // As in a process, the case lasts until its last thread that is no daemon has ended.
            for (Thread thread = main; thread != null; thread = anyUserThread(group)) thread.join();
            return main.status;
        }
    }

    private static Thread anyUserThread(ThreadGroup group) {
        Thread[] threads = new Thread[2 * group.activeCount() + 8];
        for (int at = group.enumerate(threads); at-- > 0; ) if (!threads[at].isDaemon()) return threads[at];
        return null;
    }

    @Override
    public void run() {
        try {
            ClassLoader loader = new URLClassLoader(folder, ClassLoader.getSystemClassLoader().getParent());
            setContextClassLoader(loader);
            call(Class.forName(owner, true, loader));
        } catch (Throwable thrown) {
            status = 1;
            Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
            StackTraceElement[] frames = cause.getStackTrace();
            int own = frames.length;
            while (own > 0 && frames[own - 1].getClassName().matches("StripwiseDriver|(java|jdk|sun)\\..*")) own--;
            cause.setStackTrace(Arrays.copyOf(frames, own));
            cause.printStackTrace();
        }
    }

    private static void call(Class<?> type) throws Exception {
        String[] values = new String(Files.readAllBytes(Paths.get("input"))).trim().split(" ");
        for (Method method : type.getDeclaredMethods()) {
            Object[] arguments = method.getName().equals(name) ? fit(method.getParameterTypes(), values) : null;
            if (arguments == null) continue;
            Object self = null;
            if (!Modifier.isStatic(method.getModifiers())) {
                Constructor<?> constructor = type.getDeclaredConstructor();
                constructor.setAccessible(true);
                self = constructor.newInstance();
            }
            method.setAccessible(true);
            Object answer = method.invoke(self, arguments);
            if (answer != null) Files.write(Paths.get("output"), answer.toString().getBytes());
            return;
        }
        throw new NoSuchMethodException(owner + "." + name + " does not take the case's values");
    }

    /** The arguments for parameters of these types, or null if they take others. */
    private static Object[] fit(Class<?>[] types, String[] values) {
        if (order.isEmpty()) return Arrays.equals(types, new Class<?>[] {String[].class}) ? new Object[] {new String[0]} : null;
        String[] places = order.split(",");
        if (types.length != places.length) return null;
        Object[] arguments = new Object[types.length];
        for (int at = 0; at < types.length; at++) {
            Class<?> type = types[at];
            String value = values[Integer.parseInt(places[at])];
            boolean isText = places[at].equals("0");
            if (isText && type.isAssignableFrom(String.class)) arguments[at] = value;
            else if (isText && type == char[].class) arguments[at] = value.toCharArray();
            else if (!isText && (type == int.class || type == Integer.class)) arguments[at] = Integer.valueOf(value);
            else if (!isText && (type == long.class || type == Long.class)) arguments[at] = Long.valueOf(value);
            else return null;
        }
        return arguments;
    }

    private static final class Nowhere extends OutputStream {
        @Override
        public void write(int ignored) {}

        @Override
        public void write(byte[] ignored, int start, int length) {}
    }
}
