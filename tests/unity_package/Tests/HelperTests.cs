using System;
using UnityEngine;
using UnityEngine.UI;
using Object = UnityEngine.Object;

namespace Gesso.Tests
{
    sealed class HelperTests : Fixture
    {
        public void ARaycastBlockHasNoMesh()
        {
            var block = Child<RaycastBlock>(Screen);
            var vertices = new VertexHelper();
            vertices.AddVert(default);
            Send(block, "OnPopulateMesh", vertices);
            Equal((vertices.currentVertCount, block.raycastTarget), (0, true));
        }

        public void HidingLeavesObjectsActiveAndRestoresTheGroup()
        {
            GameObject panel = Child<Canvas>(Screen).gameObject;
            var group = panel.AddComponent<CanvasGroup>();
            var hider = panel.AddComponent<CanvasHider>();
            group.blocksRaycasts = false;
            hider.Visible = hider.Visible = false;
            Equal((panel.activeSelf, panel.GetComponent<Canvas>().enabled, group.interactable), (true, false, false));
            hider.Visible = true;
            Equal((panel.GetComponent<Canvas>().enabled, group.interactable, group.blocksRaycasts),
                (true, true, false));
        }

        public void ACanvasComesWithMotionAndGoesAtRest()
        {
            Screen.gameObject.AddComponent<GraphicRaycaster>();
            Screen.GetComponent<Canvas>().additionalShaderChannels = AdditionalCanvasShaderChannels.TexCoord1;
            var mover = Child<MotionCanvas>(Screen);
            void Step()
            {
                mover.transform.localPosition += Vector3.one;
                Player.Frame();
            }
            Step();
            Expect(!mover.TryGetComponent(out Canvas _));
            Equal(Garbage(Step), 0);
            Frames(20);
            Equal(mover.GetComponent<Canvas>().additionalShaderChannels, AdditionalCanvasShaderChannels.TexCoord1);
            Expect(mover.TryGetComponent(out GraphicRaycaster _));
            Frames(20);
            Expect(!mover.TryGetComponent(out Canvas _) && !mover.TryGetComponent(out GraphicRaycaster _));
        }

        public void ATintSharesOneMaterialOfItsOwn()
        {
            RectTransform panel = Child(Screen);
            Image first = Child<Image>(panel), second = Child<Image>(panel), special = Child<Image>(panel);
            Material own = special.material = new Material((Shader)null);
            var tint = panel.gameObject.AddComponent<SharedTint>();
            tint.Color = Color.black;
            Equal((first.material, first.material.color, special.material), (second.material, Color.black, own));

            SharedTint copy = Object.Instantiate(tint, Screen, false);
            copy.Color = Color.white;
            Equal((first.material.color, copy.transform.GetChild(0).GetComponent<Image>().material.color),
                (Color.black, Color.white));
            tint.enabled = false;
            Equal((first.material, special.material), (Graphic.defaultGraphicMaterial, own));
        }

        public void TheNearestTintHasAGraphic()
        {
            var outer = Child<SharedTint>(Screen);
            outer.gameObject.SetActive(false);
            var inner = Child<SharedTint>(outer);
            var image = Child<Image>(inner);
            outer.gameObject.SetActive(true);
            inner.Color = Color.black;
            Equal(image.material.color, Color.black);
        }

        public void ACameraIsOffOnlyWhileSomethingHidesTheScreen()
        {
            Camera camera = Camera.main = Child<Camera>(Screen);
            Image first = Child<Image>(Screen, 800, 600), second = Child<Image>(Screen, 800, 590);
            first.gameObject.AddComponent<CameraCover>();
            second.gameObject.AddComponent<CameraCover>();
            void Then(Action change, bool isOn)
            {
                change();
                Player.Frame();
                Equal(camera.enabled, isOn);
            }
            Then(() => { }, false);
            Then(() => first.color = new Color(1, 1, 1, 0.9f), true);
            Then(() => second.rectTransform.sizeDelta = new Vector2(900, 600), false);
            Then(() => first.color = Color.white, false);
            Then(() => second.gameObject.SetActive(false), false);
            Then(() => first.gameObject.AddComponent<Canvas>().enabled = false, true);
            Then(() => (camera.enabled, first.GetComponent<Canvas>().enabled) = (false, true), false);
            Then(() => first.enabled = false, false);
        }

        public void AStillLayerIsBakedOnceAndAgainWhenItsTextureIsLost()
        {
            Screen.GetComponent<Canvas>().scaleFactor = 2;
            var picture = Child<RawImage>(Screen, 300, 100);
            var baked = picture.gameObject.AddComponent<BakedLayer>();
            baked.layer = Child<Canvas>(picture, 300, 100);
            int renders = 0;
            void OnRender(Camera camera)
            {
                renders++;
                Expect(baked.layer.enabled && baked.layer.rootCanvas.renderMode == RenderMode.WorldSpace);
                Equal((camera.orthographicSize, camera.aspect), (50, 3));
            }
            Camera.Rendered += OnRender;
            Frames(5);
            Equal((renders, picture.texture.width, picture.texture.height), (1, 600, 200));
            Equal((picture.enabled, baked.layer.enabled, baked.layer.transform.parent),
                (true, false, picture.transform));
            ((RenderTexture)picture.texture).Release();
            Frames(5);
            Equal(renders, 2);
            baked.enabled = false;
            Equal((picture.enabled, baked.layer.enabled), (false, true));
            Camera.Rendered -= OnRender;
        }
    }
}
