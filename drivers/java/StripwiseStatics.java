import java.lang.reflect.*;
import java.util.*;

/**
 * Puts a class's static fields back as they were after loading, which keeps its compiled code hot.
 *
 * <p>It restores the fields, the arrays that they hold and the collections that were empty. Other state
 * stays, and the judge then finds that it needs a new class loader for each call.
 */
final class StripwiseStatics {
    private final List<Field> fields = new ArrayList<>();
    private final List<Object> values = new ArrayList<>();
    private final List<Object> arrays = new ArrayList<>();
    private final List<Object> copies = new ArrayList<>();
    private final List<Object> emptyCollections = new ArrayList<>();
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<Object, Boolean>());

    StripwiseStatics(Class<?> type) throws IllegalAccessException {
        for (Field field : type.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers())) continue;
            field.setAccessible(true);
            Object value = field.get(null);
            if (!Modifier.isFinal(field.getModifiers())) {
                fields.add(field);
                values.add(value);
            }
            keepContents(value);
        }
    }

    private void keepContents(Object value) {
        if (value == null || !seen.add(value)) return;
        if (isEmptyCollection(value)) emptyCollections.add(value);
        if (!value.getClass().isArray()) return;
        int length = Array.getLength(value);
        Object copy = Array.newInstance(value.getClass().getComponentType(), length);
        System.arraycopy(value, 0, copy, 0, length);
        arrays.add(value);
        copies.add(copy);
        if (value instanceof Object[]) {
            for (Object item : (Object[]) value) keepContents(item);
        }
    }

    private static boolean isEmptyCollection(Object value) {
        if (value instanceof Map) return ((Map<?, ?>) value).isEmpty();
        return value instanceof Collection && ((Collection<?>) value).isEmpty();
    }

    void restore() throws IllegalAccessException {
        for (int at = 0; at < fields.size(); at++) fields.get(at).set(null, values.get(at));
        for (int at = 0; at < arrays.size(); at++) {
            Object copy = copies.get(at);
            System.arraycopy(copy, 0, arrays.get(at), 0, Array.getLength(copy));
        }
        for (Object collection : emptyCollections) {
            if (isEmptyCollection(collection)) continue;
            if (collection instanceof Map) ((Map<?, ?>) collection).clear();
            else ((Collection<?>) collection).clear();
        }
    }
}
