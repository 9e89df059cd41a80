using UnityEngine;
using UnityEngine.UI;

namespace Gesso
{
    /// <summary>
    /// Gives this object a Canvas while it moves, so that the rest of the screen is not batched again each frame, and
    /// takes it away at rest, so that the object shares draws again.
    /// </summary>
    [AddComponentMenu("UI/Gesso/Motion Canvas"), DisallowMultipleComponent, RequireComponent(typeof(RectTransform))]
    public sealed class MotionCanvas : MonoBehaviour
    {
        [Tooltip("Seconds without motion before the canvas goes."), Min(0)]
        public float restSeconds = 0.5f;

        // Saved, so that a copy made in mid-motion also knows what to take away.
        [SerializeField, HideInInspector] Canvas added;
        [SerializeField, HideInInspector] GraphicRaycaster addedRaycaster;
        (Vector3, Quaternion, Vector3, Vector2) pose;
        bool movedLastFrame;
        float rested;

        (Vector3, Quaternion, Vector3, Vector2) Pose =>
            (transform.localPosition, transform.localRotation, transform.localScale,
                ((RectTransform)transform).rect.size);

        void OnEnable() => (pose, movedLastFrame) = (Pose, false);
        void OnDisable() => Rest();

        void LateUpdate()
        {
            var now = Pose;
            bool moved = now != pose;
            rested = moved ? 0 : rested + Time.unscaledDeltaTime;
            // A single jump, as from a layout, is cheaper without a canvas.
            if (moved && movedLastFrame)
                Isolate();
            else if (rested > restSeconds)
                Rest();
            (pose, movedLastFrame) = (now, moved);
        }

        void Isolate()
        {
            if (TryGetComponent(out Canvas _) || !(GetComponentInParent<Canvas>() is Canvas outer))
                return;
            added = gameObject.AddComponent<Canvas>();
            added.additionalShaderChannels = outer.additionalShaderChannels;
            if (outer.TryGetComponent(out GraphicRaycaster raycaster) && raycaster.enabled)
                addedRaycaster = gameObject.AddComponent<GraphicRaycaster>();
        }

        void Rest()
        {
            if (added == null)
                return;
            if (addedRaycaster != null)
                Destroy(addedRaycaster);
            Destroy(added);
            (added, addedRaycaster) = (null, null);
        }
    }
}
